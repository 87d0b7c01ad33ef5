-- One row per attempt of a toolkit that has no settings.sql, with each option taken at its word. A toolkit's own
-- settings.sql selects these columns, and may leave out any that it cannot tell.
-- key: run_id, attempt
-- materialized: view
select
    run_id,
    attempt,
    option_count(coalesce(o['reported.batch_size'], o['batch_size'])) as batch_size,
    unit_named(coalesce(o['reported.batch_type'], o['batch_unit'])) as batch_unit,
    option_count(coalesce(o['reported.accumulation'], o['accumulation'])) as accumulation,
    option_count(coalesce(o['reported.devices'], o['devices'])) as devices,
    batch_size::double * accumulation * devices as nominal_batch,
    synchronous_on(devices) as sync_mode,
    null::boolean as on_cpu,
    schedule_named(o['schedule']) as schedule,
    try_cast(o['warmup_steps'] as bigint) as warmup_steps,
    null::bigint as formula_warmup,  -- The warm-up in the schedule's own steps, if these are not updates.
    o['dropout'] as dropout,
    o['width'] as width,
    o['precision'] as precision,
    o['architecture'] as architecture,
    o['src_vocab_size'] as src_vocab_size,
    o['tgt_vocab_size'] as tgt_vocab_size,
    option_count(coalesce(o['reported.train_steps'], o['max_steps'])) as max_steps,
    o['train_data'] as train_data,
    null::double as peak_rate,  -- The highest rate, under a schedule of the toolkit's own.
    null::map(varchar, varchar) as own_values,  -- By setting: what counts instead of the option as it is written.
    null::varchar as cost_type,
    if(loss_per_token, 'token', null) as loss_unit
from attempt_options
left join (select toolkit, loss_per_token, has_settings from toolkits) using (toolkit)
where not has_settings
