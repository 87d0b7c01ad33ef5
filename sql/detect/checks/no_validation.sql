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
        when valid_data is not null then '<edits>.'
        else coalesce(words['add_validation'], format('Set {} to a few thousand held-out sentences.', key))
    end as advice,
    if(valid_data is not null, key || ': ' || greatest(max_steps // 10, 1), null) as edits
from checked_attempts
where if(
    valid_data is null,
    train_data is not null and o['reported.valid_every'] is null
        and not (data_prefix_holds_validation and o['train_data'] is not null),
    valid_every > max_steps and not validates_at_end
)
