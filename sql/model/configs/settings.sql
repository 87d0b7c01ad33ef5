-- One row per attempt, with the same meaning in each column whatever the toolkit. Reported facts win over options.
-- key: run_id, attempt
with by_toolkit as (
    select * from toolkit_settings
    union all by name
    select * from plain_settings
),

with_options as (
    select
        * replace (if(own_values is null, o, map_concat(o, own_values)) as o),
        lower(architecture) as model,
        coalesce(formula_warmup, warmup_steps) as schedule_warmup,
        option_number(o['learning_rate']) as learning_rate
    from attempt_options
    join by_toolkit using (run_id, attempt)
)

select
    run_id,
    attempt,
    toolkit,
    batch_size,
    batch_unit,
    try_cast(accumulation as integer) as accumulation,
    try_cast(devices as integer) as devices,
    try_cast(nominal_batch as bigint) as nominal_batch,
    o['batch_fit'] = 'true' as batch_fitted,
    option_count(o['max_length']) as max_length,
    sync_mode,
    coalesce(o['reported.cpu'] = 'true', on_cpu) as on_cpu,
    replace(replace(lower(o['optimizer']), 'optimizer', ''), 'gradientdescent', 'sgd') as optimizer,
    learning_rate,
    coalesce(peak_rate, learning_rate / case
        when schedule like 'noam%' then sqrt(option_count(width)::double * option_count(schedule_warmup))
        when schedule = 'rsqrt' then sqrt(option_count(schedule_warmup))
        when schedule in ('constant', 'step_decay', 'inverse_sqrt', 'cosine') then 1
    end) as peak_learning_rate,
    schedule,
    warmup_steps,
    option_number(o['clip_norm']) as clip_norm,
    option_number(o['label_smoothing']) as label_smoothing,
    option_number(dropout) as dropout,
    replace(replace(replace(option_items(precision)[1], 'torch.', ''), 'bfloat', 'bf'), 'float', 'fp') as precision,
    case
        when model like '%transformer%' then 'transformer'
        when model like '%rnn%' then 'rnn'
        else model
    end as architecture,
    option_count(o['layers']) as layers,
    option_count(o['decoder_layers']) as decoder_layers,
    option_count(width) as width,
    if(model like '%transformer%', option_count(o['heads']), null) as heads,
    if(model like '%transformer%', option_count(o['ffn_width']), null) as ffn_width,
    option_count(coalesce(o['reported.src_vocab_size'], src_vocab_size)) as src_vocab_size,
    option_count(coalesce(o['reported.tgt_vocab_size'], tgt_vocab_size)) as tgt_vocab_size,
    option_count(o['reported.parameters']) as parameters,
    coalesce(option_count(o['reported.train_examples']), examples, option_count(o['reported.corpus_lines']))
        as train_examples,
    max_steps,
    option_count(coalesce(o['reported.valid_every'], o['valid_every'])) as valid_every,
    option_count(o['save_every']) as save_every,
    option_count(o['report_every']) as report_every,
    option_count(o['early_stopping']) as early_stopping,
    option_count(o['seed']) as seed,
    coalesce(train_data, o['train_data']) as train_data,
    o['valid_data'] as valid_data,
    cost_type,
    loss_unit
from with_options
left join counted_examples using (run_id, attempt)
