-- The findings that are acknowledged now: not withdrawn, and no worse than they were then. These raise no alert.
select
    finding_id,  -- The finding.
    latest.note,  -- Why it needs no more attention.
    latest.acknowledged_at  -- When it was acknowledged, in UTC.
from (
    select * from acknowledgements
    qualify row_number() over (partition by finding_id order by acknowledged_at desc, withdrawn desc) = 1
) as latest
inner join findings using (finding_id)
where withdrawn is not true and severity_rank(findings.severity) <= severity_rank(latest.severity)
