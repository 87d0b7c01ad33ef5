-- One row per run that has a task, ranked by its best score among the runs of that task.
select
    task,  -- The task.
    rank() over by_score as rank,  -- 1 for the best. Equal scores share a rank.
    count(*) over (partition by task) as peers,  -- Runs in the task, this one included.
    run_id,  -- The run.
    name,  -- The run's name.
    status,  -- As in `runs`. A run that is still training may yet rise.
    best_metric,  -- The task's metric.
    best_value,  -- The run's best score.
    abs(best_value - first_value(best_value) over by_score) as behind,  -- Its distance from the task's best.
    best_step,  -- The step of that score.
    best_attempt,  -- The attempt of that score, for a join to `settings`.
    recipe  -- The recipe in force at that score.
from runs
where task is not null
window by_score as (partition by task order by badness(best_value, best_is_highest))
