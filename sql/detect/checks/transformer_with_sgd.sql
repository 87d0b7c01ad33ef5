-- A Transformer trained with plain SGD, which some trainers have as their default optimizer.
select
    run_id,
    attempt,
    'warning' as severity,
    name['optimizer'] as key,
    format(
        'This Transformer is trained with plain SGD{}, and will learn very slowly or not at all.',
        if(list_contains(defaulted, 'optimizer'), ', the default', '')
    ) as summary,
    coalesce(
        words['transformer_optimizer'],
        format('Set {}: adam, {}: {} and {}: 2.', key, name['schedule'], words['noam'], name['learning_rate']),
        format('Set {} to Adam, with a warm-up.', key)
    ) as advice
from checked_attempts
where architecture = 'transformer' and optimizer = 'sgd'
