-- A short excursion of the training loss or the gradient norm. A run's spikes of one metric are one finding.
-- severity: info; warning if the loss stayed far up for several lines, or if spikes are growing more frequent.
-- needs: loss_spikes
with spikes as (
    select loss_spikes.*, runs.last_step, runs.first_step
    from loss_spikes
    inner join runs using (run_id)
    left join divergences using (run_id)
    left join periods using (run_id)
    where
        (loss_spikes.step >= divergences.good_step) is not true
        and (metric = 'loss' and loss_spikes.after - loss_spikes.before < 2 * periods.size) is not true
),

spikes_by_metric as (
    select
        run_id,
        metric,
        list(step order by step) as steps,
        arg_max(spikes, (if(metric = 'loss', after - before, after / before), -step)) as worst,
        bool_or(metric = 'loss' and lines >= 2 and after - before >= 2 * getvariable('loss_spike.min_size')) as large,
        count(*) filter (step > last_step - (last_step - first_step) / 4) as late,
        late >= getvariable('loss_spike.min_late_spikes') and late >= 0.75 * count(*) as quickening
    from spikes
    group by run_id, metric
)

select
    run_id,
    metric as incident,
    if(large or quickening, 'warning', 'info') as severity,
    steps[1] as step,
    steps,
    metric,
    if(metric = 'loss', plain_loss(worst.before), worst.before) as before,
    if(metric = 'loss', plain_loss(worst.after), worst.after) as after,
    concat(
        if(metric = 'loss', 'Training loss', 'The gradient norm'), ' spikes at ', step_list(steps), ' and comes back',
        if(len(steps) > 1, format('. The largest is at step {}', worst.step), null), ': ', figure(before), ' -> ',
        figure(after), '.',
        if(quickening, format(' {} of the {} are in the last quarter of the run.', late, len(steps)), null)
    ) as summary,
    if(large or quickening, 'Such spikes can end in divergence. Train with ' || calmer || '.', null) as advice
from spikes_by_metric
inner join run_advice using (run_id)
