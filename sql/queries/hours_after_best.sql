-- How many hours did each run train after its best validation score? The longest come first.
-- $run text: Only runs with this in their name or path, or with this id.
with spent as (
    select steps.run_id, attempt, sum(seconds) / 3600 as hours
    from steps
    inner join runs on steps.run_id = runs.run_id
    where run_matches(runs, $run) and step > best_step
    group by all
),

summed as (
    select run_id, sum(hours) as hours, sum(hours * devices) as device_hours
    from spent
    inner join attempts using (run_id, attempt)
    group by run_id
)

select
    name,
    best_metric,
    best_step,
    last_step,
    if(summed.run_id is null, 0, summed.hours) as hours_after_best,
    round(100 * hours_after_best / positive(runs.hours), 1) as percent_of_run,
    if(summed.run_id is null, 0, device_hours) as device_hours_after_best,
    status,
    runs.run_id
from runs
left join summed on runs.run_id = summed.run_id
where run_matches(runs, $run) and best_step is not null
order by hours_after_best desc, name
