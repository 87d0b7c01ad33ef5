-- The presets of defaults.yaml that apply to a config file of OpenNMT-py or Eole. train_from takes the model from the
-- checkpoint, and the optimizer too unless reset_optim says otherwise.
with configs as (
    select
        run_id,
        attempt,
        toolkit,
        bool_or(key in ('train_from', 'training.train_from') and value is not null) as from_checkpoint,
        bool_or(key in ('reset_optim', 'training.reset_optim') and value in ('all', 'keep_states')) as new_optimizer
    from configured_options
    where family = 'opennmt-py' and not dumped
    group by run_id, attempt, toolkit
)

select
    run_id,
    attempt,
    toolkit,
    unnest([if(new_optimizer or not from_checkpoint, 'optimizer', null), if(from_checkpoint, null, 'model')]) as preset
from configs
