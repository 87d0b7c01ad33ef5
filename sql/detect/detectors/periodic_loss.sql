-- Training loss jumps or swings again and again, with epochs, shards or another steady period.
-- severity: warning for large swings, and for large jumps that last; otherwise info.
-- needs: periods
select
    run_id,
    '' as incident,
    if(large, 'warning', 'info') as severity,
    periods.step,
    steps,
    1 as occurrences,
    shown_at,
    'loss' as metric,
    before,
    after,
    aligned_with,
    case when rate_cycles then 'learning_rate' when at_epochs then 'epoch' end as likely_cause,
    concat(
        if(
            smooth,
            format(
                'Training loss swings by {}, between {} and {}, {}every {} steps or so.',
                relative(before, after), figure(before), figure(after),
                if(at_epochs, 'with each pass over the data, ', ''), period
            ),
            format(
                'Training loss {} from about {} to {} {}every {} steps ({}).',
                if(lasting, 'jumps', 'spikes'), figure(before), figure(after),
                if(at_epochs, 'as a new pass over the data begins, ', ''), period, step_list(steps)
            )
        ),
        case
            when batch_swings is not null then format(
                ' The batch moves with it: from trough to crest, {}.',
                array_to_string(list_transform(batch_swings, lambda moved: format(
                    '{} go {} -> {}', replace(moved.key, '_', ' '), moved.before, moved.after
                )), ', and ')
            )
            when list_contains(aligned_with, 'batch') then ' The size of an update moves with it.'
        end,
        if(rate_cycles, ' The learning rate goes in cycles too.', ' That points at the order of the data.')
    ) as summary,
    if(rate_cycles, null, coalesce(
        tips['data_order'],
        'Shuffle the corpus before training, or raise <read_ahead>: the trainer mixes only that many examples.'
    )) as advice
from (select * replace (plain_loss(before) as before, plain_loss(after) as after) from periods) as periods
left join run_advice using (run_id)
anti join divergences using (run_id)
