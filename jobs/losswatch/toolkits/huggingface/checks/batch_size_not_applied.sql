-- A resume that was given a new batch size, which transformers 4 replaces with the checkpoint's.
select
    run_id,
    attempt,
    'warning' as severity,
    name['batch_size'] as key,
    format(
        '{} is {}, but this version resumes with the checkpoint''s {}.',
        key, o['reported.ignored_batch_size'], batch_size
    ) as summary,
    'Set train_batch_size in the checkpoint''s trainer_state.json to the new size, or upgrade transformers.' as advice
from checked_attempts
where toolkit = 'huggingface' and o['reported.ignored_batch_size'] is not null and batch_size is not null
