-- Training loss jumps or swings again and again, with epochs, shards or another steady period.
-- severity: warning for large jumps that last; otherwise info.
select
    run_id,
    '' as incident,
    if(lasting and at_epochs and size >= getvariable('periodic_loss.warning_size'), 'warning', 'info') as severity,
    steps[1] as step,
    steps,
    1 as occurrences,
    shown_at,
    'loss' as metric,
    plain_loss(periods.before) as before,
    plain_loss(periods.after) as after,
    aligned_with,
    if(at_epochs, 'epoch', null) as likely_cause,
    concat(
        if(
            smooth,
            format(
                'Training loss swings between {} and {} every {} steps or so.',
                loss_figure(periods.before),
                loss_figure(periods.after),
                period
            ),
            format(
                'Training loss {} from about {} to {} {} ({}).',
                if(lasting, 'jumps', 'spikes'), loss_figure(periods.before), loss_figure(periods.after),
                if(
                    at_epochs,
                    format('as a new pass over the data begins, every {} steps', period),
                    format('every {} steps', period)
                ),
                step_list(steps)
            )
        ),
        if(list_contains(aligned_with, 'batch'), ' The size of an update moves with it.', null),
        ' That points at the order of the data.'
    ) as summary,
    coalesce(
        tips['data_order'],
        'Shuffle the corpus before training, or raise <read_ahead>: the trainer mixes only that many examples.'
    ) as advice
from periods
left join run_advice using (run_id)
anti join divergences using (run_id)
