-- Each pair of a stored run and a run, as this release links them, that have an attempt in common.
-- key: stored_run_id, run_id
select distinct earlier_attempts.run_id as stored_run_id, run_launches.run_id
from earlier_attempts
inner join located_launches as located
    on earlier_attempts.path = located.path and earlier_attempts.line = located.line
    and earlier_attempts.started_at is not distinct from located.started_at
inner join run_launches using (launch)
