-- A rate meant for plain Adam, given to the Noam schedule or to SGD, where it is far too small to learn from scratch.
select
    run_id,
    attempt,
    'warning' as severity,
    name['learning_rate'] as key,
    if(
        adaptive,
        format(
            'Under {} decay, {} {:g} is a scale, not a rate: the real rate peaks at {:.2g}.',
            schedule, key, learning_rate, peak_learning_rate
        ),
        format('SGD at a rate of {:.2g} hardly learns.', peak_learning_rate)
    ) as summary,
    if(adaptive, '<edits>.', format('<edits>, or {}: 1 for SGD.', key)) as advice,
    if(
        adaptive,
        format('{}: {:.2g}', key, learning_rate * getvariable('config.usual_adam_rate') / peak_learning_rate),
        format('{}: {}', name['optimizer'], coalesce(words['adam'], 'adam'))
            || if(schedule = 'step_decay' and 'decay_factor' in defaulted, ', ' || name['decay_factor'] || ': 1', '')
    ) as edits
from checked_attempts
where from_scratch and peak_learning_rate > 0 and (
    (adaptive and peak_learning_rate < least(learning_rate, getvariable('config.min_adam_rate')))
    or (optimizer = 'sgd' and architecture is distinct from 'transformer'
        and peak_learning_rate < getvariable('config.min_sgd_rate'))
)
