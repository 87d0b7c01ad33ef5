-- The findings that are acknowledged now: not withdrawn, no worse than they were then, and not repeated since. These
-- raise no alert.
select
    finding_id,  -- The finding.
    latest.note,  -- Why it needs no more attention.
    latest.acknowledged_at  -- When it was acknowledged, in UTC.
from (
    select known.finding_id, acknowledgements.* exclude (finding_id)
    from acknowledgements
    inner join (
        select finding_id, finding_id as known_as from findings
        union all
        select finding_id, unnest(former_ids) from sightings
    ) as known on acknowledgements.finding_id = known_as
    qualify row_number() over (partition by known.finding_id order by acknowledged_at desc, withdrawn desc) = 1
) as latest
inner join findings using (finding_id)
left join sightings using (finding_id)
where
    withdrawn is not true
    and severity_rank(findings.severity) <= severity_rank(latest.severity)
    and is_current(latest.occurrence_id, latest.acknowledged_at, sightings)
