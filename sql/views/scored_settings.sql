-- One row per run with a score, with the `settings` that were in force when it reached its best one. A later attempt
-- may have had others.
with scoring_attempts as (
    -- Format 1 has no best_attempt. Of the attempts that passed the best step, the last one's steps were kept.
    select run_id, coalesce(any_value(best_attempt), max(attempt) filter (attempts.first_step <= best_step)) as attempt
    from runs
    inner join attempts using (run_id)
    group by run_id
)

select
    runs.name,  -- The run's name.
    runs.task,  -- The run's task.
    runs.best_metric,  -- The metric that the run is judged by.
    runs.best_value,  -- Its best value.
    settings.*
from settings
semi join scoring_attempts using (run_id, attempt)
inner join runs on settings.run_id = runs.run_id
