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
        when schedule like 'noam%' or schedule = 'rsqrt' then format(
            'Set {}: {:.2g}, or lengthen {}.',
            key, learning_rate * getvariable('config.usual_adam_rate') / peak_learning_rate, name['warmup_steps']
        )
        when words['noam'] is null or learning_rate < getvariable('config.fatal_adam_rate')
            then format('Set {}: {}.', key, getvariable('config.usual_adam_rate'))
        else format(
            'Set {}: {}, which makes {:g} a scale, or set {}: {}.',
            name['schedule'], words['noam'], learning_rate,
            key, getvariable('config.usual_adam_rate')
        )
    end as advice
from checked_attempts
where adaptive
    and peak_learning_rate > if(toy, getvariable('config.fatal_adam_rate'), getvariable('config.max_adam_rate'))
