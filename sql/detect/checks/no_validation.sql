-- Training data but no validation data, or a first validation that comes after the last step.
-- It is `info` for language models and adapters, whose recipes often have none.
select
    run_id,
    attempt,
    if(one_sided or o['adapters'] is not null, 'info', 'warning') as severity,
    if(valid_data is null, name['valid_data'], name['valid_every']) as key,
    if(
        valid_data is null,
        'There is no validation set, so nothing will show overfitting or which checkpoint is best.',
        format('Validation first runs at step {:,}, and training ends at step {:,}.', valid_every, max_steps)
    ) as summary,
    case
        when valid_data is not null then format('Set {}: {}.', key, greatest(max_steps // 10, 1))
        when toolkit = 'marian' then 'Set valid-sets to a few thousand held-out sentences.'
        when toolkit = 'opennmt-tf'
            then 'Set data.eval_features_file and data.eval_labels_file, and train with --with_eval.'
        else 'Add a corpus named valid under data, with a few thousand held-out sentences.'
    end as advice
from checked_attempts
-- OpenNMT-py 1's `data` is a prefix that names both sets. Marian and OpenNMT-tf validate once more at the end.
where case
    when toolkit in ('marian', 'opennmt-tf') then train_data is not null and valid_data is null
    when valid_data is null
        then train_data is not null and o['train_data'] is null and o['reported.valid_every'] is null
    else valid_every > max_steps
end
