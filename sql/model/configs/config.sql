-- One row per option of an attempt: those given, and defaults where a whole config is known.
with configured as (
    select
        run_id,
        attempt,
        bool_or(origin = 'log') as dumped,
        max(value) filter (key = 'task') as task,
        bool_or(key = 'fp16' and value = 'true') as fp16,
        bool_or(key = 'best-deep' and value = 'true') as best_deep,
        bool_or(key in ('train_from', 'training.train_from') and value is not null) as from_checkpoint,
        bool_or(key in ('reset_optim', 'training.reset_optim') and value in ('all', 'keep_states')) as new_optimizer,
        bool_or(key = 'auto_config' and value = 'true') as auto_config,
        lower(max(value) filter (key = 'model_type')) as model_type,
        bool_or(key = 'params.optimizer') as has_optimizer,
        bool_or(key in ('data.source_words_vocabulary', 'data.target_words_vocabulary', 'train.train_steps')) as tf_1
    from given_options
    where not starts_with(key, 'reported.')
    group by run_id, attempt
),

presets as (
    select
        run_id,
        attempt,
        unnest(case
            when toolkit = 'opennmt-tf' then [
                toolkit,
                if(not tf_1 and coalesce(version, '') not like '1.%', 'opennmt-tf 2', null),
                -- A file with no optimizer ran under some model's auto_config, which overrides the fallbacks.
                if(has_optimizer or (auto_config and model_type is not null), 'opennmt-tf fallback', null),
                case
                    when dumped or not auto_config then null
                    when model_type like '%transformer%' then 'opennmt-tf transformer'
                    when regexp_matches(model_type, '^(luong|nmt)') then 'opennmt-tf rnn'
                end,
                -- auto_config takes the width of Noam's formula from the catalogue model.
                case
                    when dumped or not auto_config then null
                    when regexp_matches(model_type, '^transformer(base|relative|shared|$)') then 'opennmt-tf width 512'
                    when model_type like 'transformerbig%' then 'opennmt-tf width 1024'
                    when model_type = 'transformertiny' then 'opennmt-tf width 64'
                end
            ]
            -- The other toolkits dump every option that their version has.
            when dumped then []
            when toolkit = 'marian' then [
                toolkit,
                if(fp16, 'marian fp16', null),
                if(best_deep, 'marian best-deep', null),
                'marian ' || regexp_extract(task, 'transformer-(base|big)')
            ]
            -- train_from takes the model from the checkpoint, and the optimizer too unless reset_optim says otherwise.
            else [
                toolkit,
                toolkit || ' training',
                if(new_optimizer or not from_checkpoint, toolkit || ' optimizer', null),
                if(not from_checkpoint, toolkit || ' model', null)
            ]
        end) as preset
    from configured
    join attempt_toolkits using (run_id, attempt)
),

defaults as (
    select run_id, attempt, key, arg_max(value, position) as value
    from presets
    join option_defaults using (preset)
    group by run_id, attempt, key
)

select run_id, attempt, key, value, origin, path, line
from given_options
union all
select run_id, attempt, key, value, 'default', null, null
from defaults
anti join given_options using (run_id, attempt, key)
