-- Text where the trainer needs a number, or a `batch_type` that it does not know.
with numeric_keys as (
    select toolkit, key, setting
    from option_keys
    where setting in (
        'batch_size', 'batch_words', 'batch_unit', 'effective_batch', 'accumulation', 'devices', 'max_length',
        'learning_rate', 'warmup_steps', 'label_smoothing', 'clip_norm', 'max_steps', 'valid_every', 'save_every'
    )
),

given as (
    select
        run_id, attempt, key, setting,
        coalesce(config.value, if(setting = 'batch_unit', '', null)) as written,
        sentence_unit as sentences,
        periods_have_units and setting in ('warmup_steps', 'valid_every', 'save_every') as period
    from config
    join checked_attempts using (run_id, attempt)
    join numeric_keys using (toolkit, key)
    -- A variable is filled in before the trainer reads it.
    where origin = 'file' and not launched and not contains(written, '$')
)

select
    run_id,
    attempt,
    'critical' as severity,
    key,
    format('{} is "{}", which is no {}.', key, left(written, 40), if(setting = 'batch_unit', 'unit', 'number'))
        as summary,
    if(setting = 'batch_unit', format('Set it to tokens or {}.', sentences), 'Write it in digits alone.') as advice
from given
where case setting
    when 'batch_unit' then written not in ('tokens', sentences)
    when 'accumulation' then list_count(list_transform(option_items(written), lambda item: option_number(item)))
        < len(option_items(written))
    else not coalesce(isfinite(option_number(if(period, rtrim(written, 'te'), written))), false)
end
