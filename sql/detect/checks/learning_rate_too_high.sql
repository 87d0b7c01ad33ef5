-- Adam at a rate meant for SGD or for the Noam schedule, such as 2 with no decay.
select
    run_id,
    attempt,
    if(peak_learning_rate >= getvariable('config.fatal_adam_rate'), 'critical', 'warning') as severity,
    name['learning_rate'] as key,
    format(
        'The learning rate reaches {:.3g}, and {} usually diverges above {}.',
        peak_learning_rate, optimizer, getvariable('config.max_adam_rate')
    ) as summary,
    case
        when schedule like 'noam%' or schedule = 'rsqrt' then format('<edits>, or lengthen {}.', name['warmup_steps'])
        when words['noam'] is null or learning_rate < getvariable('config.fatal_adam_rate') then '<edits>.'
        else format(
            '<edits>, which makes {:g} a scale. Or set {}: {}.',
            learning_rate, key, getvariable('config.usual_adam_rate')
        )
    end as advice,
    if(
        contains(advice, 'a scale'),
        name['schedule'] || ': ' || words['noam'],
        format('{}: {:.2g}', key, learning_rate * getvariable('config.usual_adam_rate') / peak_learning_rate)
    ) as edits
from checked_attempts
-- Adafactor's rate is relative to the size of the weights.
where adaptive and optimizer != 'adafactor' and isfinite(peak_learning_rate)
    and peak_learning_rate > if(toy, getvariable('config.fatal_adam_rate'), getvariable('config.max_adam_rate'))
