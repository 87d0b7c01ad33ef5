-- The $limit best runs of each task that has a run matching $run, with their labels and the settings that vary in the
-- task, as they were when the score was reached.
with ranked_runs as (
    select *, best_attempt as attempt
    from leaderboard
    where task in (select task from runs where run_matches(runs, $run))
    qualify row_number() over (partition by task order by rank, name) <= $limit
),

differences as (
    select run_id, string_agg(setting || '=' || value, ' ' order by setting) as settings
    from (
        select run_id, setting, value
        from ranked_runs
        inner join tuned_settings using (run_id, attempt)
        where setting != 'train_data'
        window own_task as (partition by task, setting)
        qualify min(value) over own_task != max(value) over own_task
    )
    group by run_id
)

select task, rank, name, round(best_value, 3) as score, best_step, status, labels, settings
from ranked_runs
left join differences using (run_id)
left join (select run_id, string_agg(label || '=' || value, ' ' order by label) as labels from labels group by run_id)
    using (run_id)
order by peers desc, task, rank, name
