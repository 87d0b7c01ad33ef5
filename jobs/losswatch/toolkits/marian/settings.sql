-- One row per Marian attempt, with the settings that Marian expresses in its own way.
with launches as (
    select
        run_id, attempt, release, dumped, o,
        -- Builds between releases share a number, so the options that a build has tell more. Only logs from before
        -- 1.7 have a dump and no version. A config alone is read as the current release would read it.
        case
            when o['since_marian_1_11'] is not null then greatest(release, [1, 11])
            when release is not null then release
            when not dumped then [1, 12]
            when o['label_counts'] is null then [1, 4]
            else [1, 6]
        end as generation,
        coalesce(option_count(o['reported.processes']), 1) as processes,
        coalesce(
            option_count(o['reported.devices']), option_count(o['cpu_threads']), option_count(o['devices']),
            -- `all` is as many as the machine has.
            if(o['device_list'] != 'all', len(option_items(o['device_list'])), null)
        ) as local_devices,
        coalesce(
            o['cost_type'], case when release >= [1, 10] then 'ce-sum' when release < [1, 10] then 'ce-mean' end
        ) as cost_type,
        o['architecture'] in ('amun', 'nematus', 's2s', 'multi-s2s') as recurrent,
        coalesce(o['batch_warmup'] != '0', false) as ramped,
        o['batch_fit'] = 'true' as fitted
    from attempt_options
    where toolkit = 'marian'
),

graph_groups as (
    select
        *,
        case
            -- From 1.11 the message "single-device training" announces the synchronous group.
            when o['reported.sync_mode'] = 'single_device' and generation >= [1, 11] then 'synchronous'
            when o['reported.sync_mode'] is not null then o['reported.sync_mode']
            when local_devices * processes = 1 and generation >= [1, 11] then 'synchronous'
            when local_devices * processes = 1 and (generation < [1, 7] or o['sync_mode'] = 'false')
                then 'single_device'
            when o['sync_mode'] = 'true' then 'synchronous'
            when local_devices > 1 then 'asynchronous'
        end as sync_mode,
        case
            when ramped and generation < [1, 10] then option_count(o['batch_words_ref'])
            when ramped or fitted is not true then option_count(o['batch_words'])
        end as words,
        if(ramped or fitted, null, option_count(o['batch_size'])) as sentences,
        coalesce(o['label_counts'] = 'true', if(dumped, false, release >= [1, 10])) as counts_labels
    from launches
)

select
    run_id,
    attempt,
    coalesce(words, sentences) as batch_size,
    case when words is not null then 'tokens' when sentences is not null then 'sentences' end as batch_unit,
    if(
        sync_mode = 'single_device' or (sync_mode = 'synchronous' and generation < [1, 5]),
        1, ceil(option_number(o['accumulation']))
    ) as accumulation,
    local_devices * processes as devices,
    -- A synchronous batch is split over devices and delay. An asynchronous device accumulates whole batches alone.
    batch_size * case
        when sync_mode = 'asynchronous' then accumulation
        when generation >= [1, 11] and not ramped then processes
        else 1
    end as nominal_batch,
    sync_mode,
    coalesce(o['cpu_threads'] != '0', if(o['reported.devices'] is not null, false, null)) as on_cpu,
    case
        when option_items(o['schedule'])[1] != '0' then 'inverse_sqrt'
        when o['decay_factor'] != '0' then 'step_decay'
        when o['learning_rate'] is not null then 'constant'
    end as schedule,
    try_cast(o['warmup_steps'] as bigint) as warmup_steps,
    if(recurrent, o['rnn_dropout'], o['dropout']) as dropout,
    if(recurrent, o['rnn_width'], o['width']) as width,
    coalesce(o['precision'], if(dumped, 'float32', null)) as precision,
    if(recurrent or o['architecture'] like '%s2s%', 'rnn', o['architecture']) as architecture,
    option_items(o['src_vocab_size'])[1] as src_vocab_size,
    option_items(o['src_vocab_size'])[-1] as tgt_vocab_size,
    -- `after` lists limits in updates, labels and epochs, such as 300000u,10e.
    least(option_count(o['max_steps']), option_count(replace(replace(replace(
        upper(regexp_extract(o['stop_after'], '(?:^|,) ?([\d.]*[1-9][\d.]*[kKMG]?)u?(?:,|$)', 1)),
        'K', 'e3'), 'M', 'e6'), 'G', 'e9'
    ))) as max_steps,
    cost_type,
    case
        when cost_type in ('ce-mean-words', 'perplexity') then 'token'
        when counts_labels and (cost_type = 'ce-sum' or generation < [1, 8]) then 'token'
        when cost_type in ('ce-mean', 'cross-entropy') then 'sentence'
        -- A dump that names neither option is an excerpt, since the default sum comes with counts.
        when cost_type = 'ce-sum' and not counts_labels and coalesce(o['cost_type'], o['label_counts']) is not null
            then 'update'
    end as loss_unit
from graph_groups
