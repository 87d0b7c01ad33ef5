-- The run ended while validation loss was still clearly falling, or inside the warm-up of its learning rate.
-- severity: warning if early stopping ended it; info if it reached its planned end.
-- needs: early_ends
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
from early_ends as endings
anti join divergences using (run_id)
anti join overfits using (run_id)
anti join useless_models using (run_id)
