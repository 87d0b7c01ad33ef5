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
    format(
        'Raise {} well above {}, or set {}: {}.',
        name['max_steps'], warmup_steps, key, ceil(max_steps * getvariable('config.usual_warmup_share'))::bigint
    ) as advice
from checked_attempts
-- The rsqrt schedule holds the rate level during its "warm-up".
where warmup_steps >= max_steps and schedule != 'rsqrt'
