-- The run ended while validation loss was still clearly falling, or inside the warm-up of its learning rate.
-- severity: warning if early stopping ended it; info if it reached its planned end.
with endings as (
    select
        run_id,
        status,
        runs.last_step,
        warmup_steps,
        arg_max(validation_points.loss, point) as after,
        -- The best loss until then, since the one at that step may be the crest of a swing.
        min(validation_points.loss) filter (step <= late_step) as before,
        max(step) filter (step <= late_step) as since,
        log_loss(before) - log_loss(after) >= getvariable('stopped_early.min_gain')
        and after = min(validation_points.loss)
        and since >= runs.last_step / 2 as improving
    from (select *, last_step * (1 - getvariable('stopped_early.last_share')) as late_step from runs) as runs
    inner join learning using (run_id)
    left join validation_points using (run_id)
    where status in ('finished', 'stopped_early') and not guessing
    group by run_id, status, runs.last_step, warmup_steps
)

select
    run_id,
    '' as incident,
    if(status = 'stopped_early', 'warning', 'info') as severity,
    last_step as step,
    if(improving, 'validation_loss', 'lr') as metric,
    if(improving, before, null) as before,
    if(improving, after, null) as after,
    concat(
        if(status = 'stopped_early', 'Early stopping ended the run', 'The run ended'), ' at step ', last_step,
        if(last_step < warmup_steps, format(', inside its warm-up of {} steps', warmup_steps), null),
        if(improving, format(
            ', with validation loss still falling: {} -> {} since step {}', figure(endings.before),
            figure(endings.after), since
        ), null),
        '.'
    ) as summary,
    if(
        status = 'stopped_early',
        'Resume with a larger <early_stopping>, and check which metric it watches.',
        'Resume with a larger <max_steps> if you want a better model.'
    ) as advice
from endings
anti join divergences using (run_id)
anti join overfits using (run_id)
anti join useless_models using (run_id)
where improving or last_step < warmup_steps
