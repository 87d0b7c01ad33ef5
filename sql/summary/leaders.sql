-- The best run of each task, for the $limit tasks with the most runs and then the latest. `next_value` is the score of
-- the second best, and `caveat` what speaks against the best.
with tasks as (
    select
        task,
        count(*) as runs,
        max(ended_at) as last_at,
        arg_min(run_id, (badness(best_value, best_is_highest), name)) as run_id,
        arg_min(best_value, badness(best_value, best_is_highest), 2)[2] as next_value
    from runs
    where task is not null
    group by task
    order by runs desc, last_at desc, task
    limit $limit
)

select
    tasks.task, tasks.runs, run_id, name, status, best_metric, best_value, best_step, next_value, caveat
from tasks
inner join runs using (run_id)
inner join run_health using (run_id)
order by tasks.runs desc, last_at desc, tasks.task
