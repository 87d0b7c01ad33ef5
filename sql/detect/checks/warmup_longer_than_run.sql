-- Training is set to end before the warm-up does.
select
    run_id,
    attempt,
    'warning' as severity,
    name['warmup_steps'] as key,
    format(
        'Warm-up lasts {:,} steps and training ends at step {:,}, so the learning rate is still rising at the end.',
        warmup_steps, max_steps
    ) as summary,
    format('<edits>, or raise {} well above {}.', last_step_key, warmup_steps) as advice,
    -- A schedule may count its steps in a unit of several updates.
    format('{}: {}', key, ceil(
        max_steps * getvariable('config.usual_warmup_share') * option_number(o['warmup_steps']) / warmup_steps
    )::hugeint) || coalesce(
        -- Under Noam's formula a shorter warm-up reaches a higher rate.
        if(schedule like 'noam%', format(', {}: {:.2g}', name['learning_rate'], nullif(learning_rate * least(
            1, getvariable('config.max_adam_rate') / 2 / peak_learning_rate
                * sqrt(max_steps * getvariable('config.usual_warmup_share') / warmup_steps)
        ), learning_rate)), null),
        ''
    ) as edits
from checked_attempts
-- The rsqrt schedule holds the rate level during its "warm-up".
where warmup_steps >= max_steps and schedule != 'rsqrt'
