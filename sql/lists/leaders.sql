-- The $limit best runs of each task that has a run matching $run, with their labels and the settings that vary in the
-- task, as they were when the score was reached. Training data and other options are numbered from the best run down.
with ranked_runs as (
    select *, best_attempt as attempt
    from leaderboard
    where task in (select task from runs where run_matches(runs, $run))
    qualify row_number() over (partition by task order by rank, name) <= $limit
),

varying_settings as (
    select run_id, attempt, task, setting, value, min(rank) over (partition by task, setting, value) as first_rank
    from ranked_runs
    inner join (from tuned_settings union all select run_id, attempt, 'other_options', other_options from profiles)
        using (run_id, attempt)
    where peers > 1 and value is not null
    window own_task as (partition by task, setting)
    qualify min(value) over own_task != max(value) over own_task
),

differences as (
    select
        run_id,
        string_agg(
            concat(
                setting, '=', if(setting in ('train_data', 'other_options'), '#' || number, value),
                if(setting = 'train_data', format(' ({:,} examples)', train_examples), null)
            ),
            ' ' order by setting in ('train_data', 'other_options'), setting
        ) as settings
    from (
        select *, dense_rank() over (partition by task, setting order by first_rank, value) as number
        from varying_settings
    )
    left join (select run_id, attempt, train_examples from settings) using (run_id, attempt)
    group by run_id
)

select task, rank, name, round(best_value, 3) as score, caveat, best_step, status, labels, settings
from ranked_runs
left join differences using (run_id)
inner join run_health using (run_id)
left join (select run_id, string_agg(label || '=' || value, ' ' order by label) as labels from labels group by run_id)
    using (run_id)
order by peers desc, task, rank, name
