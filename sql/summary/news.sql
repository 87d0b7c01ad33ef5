-- The runs that are still training, and those that have ended since the last night that left a report: up to $limit
-- of each, the latest first. `total` counts all of that group.
with last_night as (
    select max(started_at) as started_at from nights where report is not null
),

recent_runs as (
    select distinct run_id
    from attempts
    inner join files on files.path = attempts.end_path
    where coalesce(modified_at >= (select started_at from last_night), true)
)

select
    run_id, runs.name, runs.status, last_step, planned_steps, runs.best_metric, runs.best_value, rank, peers,
    caveat, forecast, hours_left, count(*) over same_state as total
from runs
left join (select run_id, metric as best_metric, value as forecast, hours_left from forecasts)
    using (run_id, best_metric)
inner join run_health using (run_id)
left join leaderboard using (run_id)
where runs.status = 'running' or run_id in (select run_id from recent_runs)
window same_state as (partition by runs.status = 'running')
qualify row_number() over (same_state order by ended_at desc, runs.name) <= $limit
order by ended_at desc, runs.name
