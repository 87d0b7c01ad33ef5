-- One row per attempt, with where and when it ran and how it failed.
-- materialized: view
-- key: run_id, attempt
select
    run_id, attempt, host, started_at, ended_at, first_step is not null as trained, failure, overlapped, reported_at
from attempts
inner join profiles using (run_id, attempt)
