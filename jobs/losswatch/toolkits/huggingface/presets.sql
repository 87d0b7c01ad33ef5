-- The defaults hold for a file of arguments. A model's config.json says nothing of them, and a dump has them all.
select distinct run_id, attempt, toolkit, 'arguments' as preset
from configured_options
where toolkit = 'huggingface' and key = 'per_device_train_batch_size' and not dumped
