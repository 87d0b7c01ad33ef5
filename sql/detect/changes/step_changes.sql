-- One row per thing that changed at a step: options, measured sizes, and what the log's markers announce.
-- key: run_id, attempt, step, key, origin
select * exclude (trained) from configured_changes where trained
union all by name
select *, 'measured' as origin from (from restart_changes union all by name from announced_changes)
union all by name
select measured.* exclude (shown_at), steps.path, steps.line, 'measured' as origin
from (from size_moves union all from rate_breaks) as measured
inner join steps
    on measured.run_id = steps.run_id and measured.attempt = steps.attempt and measured.shown_at = steps.step
