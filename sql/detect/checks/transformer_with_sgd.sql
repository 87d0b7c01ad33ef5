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
    '<edits>.' as advice,
    coalesce(
        words['transformer_optimizer'],
        format(
            '{}: {}, {}: {}, {}: 2',
            key, coalesce(words['adam'], 'adam'), name['schedule'], words['noam'], name['learning_rate']
        )
    ) as edits
from checked_attempts
where architecture = 'transformer' and optimizer = 'sgd'
