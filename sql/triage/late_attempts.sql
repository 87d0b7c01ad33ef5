-- One row per run that has gained attempts from before its earlier end. A log that arrives late renumbers the attempts
-- after it, and what it tells did not happen again.
-- key: run_id
-- needs: earlier_runs
-- columns: run_id varchar, late bigint
select run_id, count(*) - any_value(if(earlier_run.ended_at is null, 0, earlier_run.attempts)) as late
from attempt_outcomes as attempts
inner join earlier_runs as earlier_run using (run_id)
where coalesce(
    attempts.started_at < earlier_run.ended_at or attempts.ended_at <= earlier_run.ended_at,
    earlier_run.ended_at is null and attempts.first_step < earlier_run.first_step
)
group by run_id
having late > 0
