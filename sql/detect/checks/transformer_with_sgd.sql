-- A Transformer trained with plain SGD, which is OpenNMT-py's and Eole's default optimizer.
select
    run_id,
    attempt,
    'warning' as severity,
    name['optimizer'] as key,
    format(
        'This Transformer is trained with plain SGD{}, and will learn very slowly or not at all.',
        if(list_contains(defaulted, 'optimizer'), ', the default', '')
    ) as summary,
    case toolkit
        when 'marian' then 'Set optimizer: adam, learn-rate: 0.0003, lr-warmup: 16000 and lr-decay-inv-sqrt: 16000.'
        when 'opennmt-tf' then 'Remove params.optimizer and params.learning_rate, and train with --auto_config.'
        else format('Set {}: adam, {}: noam and {}: 2.', key, name['schedule'], name['learning_rate'])
    end as advice
from checked_attempts
where architecture = 'transformer' and optimizer = 'sgd'
