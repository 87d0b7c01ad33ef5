-- The learning rate or the accumulation was changed at a restart, and the log shows the run going on as before.
-- severity: warning.
-- needs: configured_changes inner join option_names using (key) where setting in ('learning_rate', 'accumulation')
with edits as (
    select
        changes.*,
        parent,
        setting,
        ln(positive(option_number(after) / option_number(before))) as size
    from changes
    inner join restarts using (run_id, attempt)
    inner join (select run_id, toolkit from runs) using (run_id)
    left join option_names using (toolkit, key)
    where origin = 'config' and what in ('batch', 'learning_rate')
    -- Another option of the same topic may have been changed to make up for it.
    qualify
        count(*) filter ((abs(size) < getvariable('changes.large_size')) is not true)
            over (partition by run_id, attempt, what) = 1
),

effects as (
    select
        edits.*,
        coalesce(
            exp(median(log_batch) filter (what = 'batch' and points.attempt = parent)),
            arg_max(lr, point) filter (what != 'batch' and points.attempt = parent)
        ) as old,
        coalesce(
            exp(median(log_batch) filter (what = 'batch' and points.attempt != parent)),
            arg_min(lr, point) filter (what != 'batch' and points.attempt != parent)
        ) as new
    from edits
    inner join curve_points as points on edits.run_id = points.run_id and points.attempt in (parent, edits.attempt)
    where setting in ('learning_rate', 'accumulation') and abs(size) >= getvariable('changes.large_size')
    group by all
)

select
    run_id,
    key as incident,
    attempt,
    max(attempt) over (partition by run_id, key) as latest_attempt,
    count(*) over (partition by run_id, key) as occurrences,
    step,
    key as metric,
    option_number(before) as before,
    option_number(after) as after,
    [what, 'restart'] as aligned_with,
    format(
        '{} went {} -> {} at step {}, but {} stayed as it was ({} -> {}).', key, effects.before, effects.after, step,
        if(what = 'batch', 'the number of tokens in an update', 'the learning rate in the log'), figure(old),
        figure(new)
    ) as summary,
    if(
        what = 'batch',
        coalesce(tips['ignored_accumulation'], 'Check that the command line does not override <accumulation>.'),
        coalesce(
            tips['ignored_rate'], 'The rate comes from the checkpoint. Start from its weights alone to use the new one.'
        )
    ) as advice,
    path,
    line
from effects
left join run_advice using (run_id)
where abs(ln(new / old)) < abs(size) / 5
qualify row_number() over (partition by run_id, key order by attempt) = 1
