-- Half-precision training with no `cost-scaling`.
select
    run_id,
    attempt,
    'warning' as severity,
    name['precision'] as key,
    'Training is in float16 with no cost scaling, so small gradients round to zero and an overflow is not caught.'
        as summary,
    '<edits>, or use fp16: true, which sets both.' as advice,
    'cost-scaling: [8, 10000, 1, 8]' as edits
from checked_attempts
where toolkit = 'marian' and precision = 'fp16' and o['cost_scaling'] is null
