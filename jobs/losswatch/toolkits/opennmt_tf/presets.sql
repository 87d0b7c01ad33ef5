-- The presets of defaults.yaml that apply to a config or a dump. A dump shows what auto_config set, but not the values
-- that the code falls back on.
with configs as (
    select
        run_id,
        attempt,
        toolkit,
        bool_or(key = 'auto_config' and value = 'true') as auto_config,
        lower(max(value) filter (key = 'model_type')) as model_type,
        if(auto_config and not bool_or(dumped), model_type, null) as auto_model,
        bool_or(key = 'params.optimizer') as has_optimizer,
        bool_or(
            key in ('data.source_words_vocabulary', 'data.target_words_vocabulary', 'train.train_steps')
            or coalesce(version, '') like '1.%'
        ) as version_1
    from configured_options
    where toolkit = 'opennmt-tf'
    group by run_id, attempt, toolkit
)

select
    run_id,
    attempt,
    toolkit,
    unnest([
        'always',
        if(not version_1, 'version 2', null),
        -- A file with no optimizer ran under some model's auto_config, which overrides the fallbacks.
        if(has_optimizer or (auto_config and model_type is not null), 'fallback', null),
        if(regexp_matches(auto_model, 'transformer|^(luong|nmt)'), 'auto_config', null),
        case
            when auto_model like '%transformer%' then 'transformer'
            when regexp_matches(auto_model, '^(luong|nmt)') then 'rnn'
        end,
        -- auto_config takes the width of Noam's formula from the catalogue model.
        case
            when regexp_matches(auto_model, '^transformer(base|relative|shared|$)') then 'width 512'
            when auto_model like 'transformerbig%' then 'width 1024'
            when auto_model = 'transformertiny' then 'width 64'
        end
    ]) as preset
from configs
