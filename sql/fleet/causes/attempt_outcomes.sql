-- One row per attempt, with where and when it ran and how it failed. A run's failures of one cause are one finding,
-- whose attempt is `reported_at`.
-- key: run_id, attempt
select
    run_id, attempt, host, started_at, ended_at, first_step is not null as trained, failure, overlapped, reported_at
from attempts
inner join profiles using (run_id, attempt)
left join (
    select run_id, failure, min(attempt) as reported_at from profiles where failure is not null group by all
) using (run_id, failure)
