-- The best run of each task, for the $limit tasks with the most runs and then the latest. A run that left no usable
-- model is `ruined`.
with tasks as (
    select
        task,
        count(*) as runs,
        max(ended_at) as last_at,
        arg_min(run_id, (badness(best_value, best_is_highest), name)) as run_id
    from runs
    where task is not null
    group by task
    order by runs desc, last_at desc, task
    limit $limit
)

select
    tasks.task, tasks.runs, run_id, name, status, best_metric, best_value, best_step,
    exists (from findings where findings.run_id = tasks.run_id and ruins_run(kind, severity, best_value)) as ruined
from tasks
inner join runs using (run_id)
order by tasks.runs desc, last_at desc, tasks.task
