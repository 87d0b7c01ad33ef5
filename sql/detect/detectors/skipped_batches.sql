-- The trainer dropped batches that ran out of memory, or updates whose gradients overflowed.
-- severity: warning if that is a noticeable share of the updates; otherwise info.
-- needs: markers where kind in ('skipped_batch', 'overflow')
with skips as (
    select
        run_id,
        kind,
        count(*) as times,
        times >= getvariable('skipped_batches.warning_count') as many,
        list(distinct step order by step) as steps,
        arg_min(markers, (attempt, line)) as first
    from markers
    where kind in ('skipped_batch', 'overflow')
    group by run_id, kind
)

select
    run_id,
    skips.kind as incident,
    if(many and times >= getvariable('skipped_batches.warning_share') * last_step, 'warning', 'info') as severity,
    first.attempt,
    first.step,
    list_filter(steps, lambda step: step is not null) as steps,
    concat(
        if(
            skips.kind = 'overflow',
            'Gradients overflowed and the update was skipped ',
            'A batch ran out of memory and was dropped '
        ),
        if(times = 1, 'once', format('{:,} times', times)),
        if(many, ' (' || percent(times / positive(last_step)) || ' of the updates)', null),
        ', at ' || step_list(skips.steps), '.'
    ) as summary,
    if(
        skips.kind = 'overflow',
        'A few are normal while the loss scale settles. For many, lower <learning_rate> or use a wider <precision>.',
        'The longest sentences are the ones being lost. Halve <batch_size> and double <accumulation>.'
    ) as advice,
    first.path,
    first.line,
    first.logged_at
from skips
inner join runs using (run_id)
