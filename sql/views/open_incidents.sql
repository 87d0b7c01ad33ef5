-- The incidents that need attention: warning or worse, with such a finding that is not acknowledged. So an acknowledged
-- incident reopens when a run joins it, or when one of its findings happens again or gets worse.
select
    incidents.*,
    open_findings  -- How many of its warnings and criticals are not acknowledged.
from incidents
inner join (
    select incident_id, count(*) as open_findings
    from findings
    anti join acknowledged using (finding_id)
    where severity != 'info'
    group by incident_id
) using (incident_id)
