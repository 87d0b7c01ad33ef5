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
        bool_or(starts_with(key, 'params.decay_params.')) as has_decay_params,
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
        if(regexp_matches(auto_model, 'transformer|^(luong|nmt|scalingnmt|listen)'), 'auto_config', null),
        case
            when regexp_matches(auto_model, 'transformer|^scalingnmt') then 'transformer'
            when regexp_matches(auto_model, '^(luong|nmt)') then 'rnn'
        end,
        if(auto_model like 'scalingnmt%', 'scalingnmt', null),
        if(auto_model in ('scalingnmtenfr', 'listenattendspell', 'lstmcnncrftagger', 'gpt2small'), auto_model, null),
        -- A config's decay_params replace the whole of the model's. Noam's formula takes the model's width.
        case
            when has_decay_params then null
            when regexp_matches(auto_model, '^transformer(base|relative|shared|$)') then 'decay of width 512'
            when auto_model like 'transformerbig%' then 'decay of width 1024'
            when auto_model = 'transformertiny' then 'decay of width 64'
            when auto_model like 'scalingnmt%' then 'decay of scalingnmt'
            when auto_model = 'gpt2small' then 'decay of gpt2small'
        end
    ]) as preset
from configs
