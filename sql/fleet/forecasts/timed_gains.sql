-- One row per row of `forecasts`: the expected gains with the time that they take, and when that is up, in UTC.
-- The run's own metric decides its end.
-- key: run_id, metric
with named_gains as (
    select
        expected_gains.* exclude (metric),
        unnest(if(best_metric = 'perplexity', ['loss', 'perplexity'], [metric])) as metric,
        arg_max_null(end_step, metric = best_metric) over (partition by run_id) as run_end
    from expected_gains
    inner join (select run_id, best_metric from runs) using (run_id)
)

select
    named_gains.* exclude (run_end) replace (run_end as end_step),
    status,
    (run_end - last_step) * seconds_per_update / 3600 as hours_left,
    gpu_time(hours_left, gpus) as gpu_hours_left,
    try(ended_at + to_seconds(round(3600 * hours_left))) as ends_at,
    if(status = 'running', least(try(written_at + to_seconds(round(3600 * hours_left))), hung_from), null) as overdue_at
from named_gains
inner join outlooks using (run_id)
inner join silences using (run_id)
left join (select run_id, attempt, gpus from attempt_outcomes) using (run_id, attempt)
