-- The runs of the task $task by rank, each with its labels and the settings that vary in the task.
with ranked_runs as (
    select *, best_attempt as attempt from leaderboard where task = $task
),

varied_settings as (
    select run_id, map(list(setting order by setting), list(value order by setting)) as settings
    from (
        select run_id, setting, value
        from ranked_runs
        inner join tuned_settings using (run_id, attempt)
        qualify min(value) over (partition by setting) != max(value) over (partition by setting)
    )
    group by run_id
)

select run_id, rank, name, status, best_metric, best_value, behind, best_step, labels, settings, train_examples
from ranked_runs
left join varied_settings using (run_id)
left join (select run_id, attempt, train_examples from settings) using (run_id, attempt)
left join (select run_id, string_agg(label || '=' || value, ' ' order by label) as labels from labels group by run_id)
    using (run_id)
order by rank, name
