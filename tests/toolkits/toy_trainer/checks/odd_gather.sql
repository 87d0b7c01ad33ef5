-- An odd number of gathered batches, which the toy cannot pair up.
select
    run_id, attempt, 'warning' as severity, name['accumulation'] as key,
    'The toy gathers batches in pairs.' as summary, 'Make it even.' as advice
from checked_attempts
where toolkit = 'toy-trainer' and accumulation % 2 = 1
