-- One row per attempt of Hugging Face's Trainer, with the settings that it expresses in its own way.
with batches as (
    select
        run_id,
        attempt,
        o,
        -- The state keeps the batch of the first start.
        option_count(coalesce(
            o['reported.batch_size'], o['batch_size'], if(attempt = 1, o['reported.first_batch_size'], null)
        )) as batch_size,
        option_count(coalesce(o['reported.accumulation'], o['accumulation'])) as accumulation,
        option_count(o['reported.total_batch_size']) as total_batch,
        option_count(coalesce(o['reported.train_steps'], o['max_steps'])) as max_steps,
        o['architecture'] in ('marian', 'm2m_100', 'mbart', 'nllb-moe', 'fsmt', 'IndicTrans')
        and not regexp_matches(coalesce(o['model_class'], ''), 'Classification|QuestionAnswering') as translates,
        -- From 5.0 warmup_steps may be a share of the run, as warmup_ratio was.
        coalesce(positive(option_number(o['warmup_steps'])), option_number(o['warmup_share'])) as warmup
    from attempt_options
    where toolkit = 'huggingface'
)

select
    run_id,
    attempt,
    batch_size,
    if(batch_size is null, null, 'sentences') as batch_unit,
    accumulation,
    option_count(total_batch // (batch_size * accumulation)) as devices,
    coalesce(total_batch, batch_size * accumulation * devices) as nominal_batch,
    synchronous_on(devices) as sync_mode,
    if(o['cpu'] = 'true', true, null) as on_cpu,
    schedule_named(replace(o['schedule'], 'constant_with_warmup', 'constant')) as schedule,
    case
        when o['schedule'] = 'constant' then 0
        when warmup >= 1 then try_cast(warmup as bigint)
        when warmup > 0 then ceil(warmup * max_steps)::bigint
        when o['warmup_steps'] is not null then 0
    end as warmup_steps,
    option_number(o['learning_rate']) as peak_rate,
    o['dropout'] as dropout,
    o['width'] as width,
    if(o['precision'] = 'true', 'bf16', case o['fp16'] when 'true' then 'fp16' when 'false' then 'fp32' end)
        as precision,
    if(translates, 'transformer', o['architecture']) as architecture,
    if(translates, o['src_vocab_size'], null) as src_vocab_size,
    if(translates, o['tgt_vocab_size'], null) as tgt_vocab_size,
    max_steps,
    -- An interval in steps is in the arguments also where the strategy is another.
    map {
        'valid_every': coalesce(o['reported.valid_every'], case o['valid_strategy']
            when 'steps' then o['valid_every'] when 'epoch' then o['reported.steps_per_epoch']
        end),
        'save_every': case o['save_strategy']
            when 'steps' then o['save_every'] when 'epoch' then o['reported.steps_per_epoch']
        end,
        'report_every': coalesce(o['reported.report_every'], case o['report_strategy']
            when 'steps' then o['report_every'] when 'epoch' then o['reported.steps_per_epoch']
        end),
        'early_stopping': o['reported.early_stopping'],
        'optimizer': regexp_replace(o['optimizer'], '_(torch|hf|apex).*', '')
    } as own_values,
    if(translates or regexp_matches(o['model_class'], 'ConditionalGeneration|CausalLM|LMHead|MaskedLM'), 'token', null)
        as loss_unit
from batches
