-- One row per attempt, with its profile, and where and when it ran. Both tables are in many files, and are read once.
-- key: run_id, attempt
select
    run_id, attempt, profiles.* exclude (run_id, attempt),
    host, path, line, first_step, last_step, started_at, ended_at, end_path, end_text, first_step is not null as trained
from attempts
left join profiles using (run_id, attempt)
