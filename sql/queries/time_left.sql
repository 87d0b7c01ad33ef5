-- How long will each unfinished run take? To its planned end or to where early stopping is forecast to end it, at the
-- pace of its last progress lines, pauses included.
-- $run text: Only runs with this in their name or path, or with this id.
-- $lines count = 200: Progress lines that give the pace.
with unfinished as (
    from runs where run_matches(runs, $run) and status not in ('finished', 'stopped_early')
),

unfinished_steps as not materialized (
    from steps semi join unfinished using (run_id)
),

-- `plans` has the pace of 200 lines already.
paced_plans as (
    select * replace (if($lines = 200, plans.seconds_per_update, own_pace) as seconds_per_update)
    from plans
    left join (
        select run_id, seconds_per_update as own_pace from recent_paces('unfinished_steps', $lines) where $lines != 200
    ) using (run_id)
),

last_lines as (
    select run_id, modified_at
    from attempts
    left join files on end_path = files.path
    qualify attempt = max(attempt) over (partition by run_id)
)

select
    name,
    status,
    last_step,
    coalesce(forecast_end, planned_end) as end_step,
    if(end_step > last_step, (end_step - last_step) * seconds_per_update / 3600, null) as hours_left,
    if(
        status = 'running' and run_id not in (select run_id from findings where kind = 'hang')
        and epoch(last_written(modified_at, ended_at)) + hours_left * 3600 > epoch(now()),
        date_trunc('minute', try(ended_at + to_seconds(hours_left * 3600))),
        null
    ) as ends_at,
    stalls_left,
    positive(earliest_stop - last_step) * seconds_per_update / 3600 as hours_to_early_stop,
    seconds_per_update,
    run_id
from unfinished
inner join paced_plans using (run_id)
left join (select run_id, max(end_step) as forecast_end from forecasts group by run_id) using (run_id)
left join last_lines using (run_id)
where seconds_per_update is not null
order by status != 'running', hours_left nulls last, name
