-- One row per finding of the detect and fleet stages, with its incident. A run that is far below its peers has no
-- checkpoint to recommend.
-- key: finding_id
select all_findings.* replace (
    finding_causes.incident_id as incident_id,
    if(follows and cause = 'below_peers' and kind in ('plateau', 'overfitting'), null, advice) as advice
)
from all_findings
inner join finding_causes using (finding_id)
order by run_id, step, finding_id
