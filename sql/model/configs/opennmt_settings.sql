-- One row per attempt of the OpenNMT family, with the settings that it expresses in its own way.
-- materialized: view
with launches as (
    select
        run_id, attempt, toolkit, release, dumped, o,
        toolkit = 'opennmt-tf' as tf,
        coalesce(release < [2], o['before_tf_2'] is not null or o['optimizer'] like '%Optimizer', false) as tf_1,
        option_count(coalesce(o['reported.batch_size'], o['batch_size'])) as batch_size,
        coalesce(o['reported.batch_type'], o['batch_unit']) as batch_type,
        case
            when batch_type = 'tokens' then 'tokens'
            when batch_type in ('sents', 'sentences', 'examples') then 'sentences'
        end as batch_unit,
        option_count(o['effective_batch']) as effective_batch,
        option_count(o['reported.accumulation']) as reported_accumulation,
        option_count(o['reported.devices']) as reported_devices,
        len(option_items(o['device_list'])) as ranks,
        option_count(coalesce(o['reported.train_steps'], o['max_steps'])) as max_steps,
        lower(replace(o['schedule'], '_', '')) as decay,
        if(o['reset_optimizer'] = 'all', 0, coalesce(checkpoint_step(o['checkpoint']), 0)) as first_step
    from attempt_options
    where toolkit != 'marian'
),

sized as (
    select
        *,
        case
            -- OpenNMT-py lists this node's GPUs only.
            when not tf and ranks = reported_devices then greatest(ranks, option_count(o['devices']))
            when reported_devices is not null then reported_devices
            when not tf then if(o['reported.cpu'] = 'true', 1, coalesce(option_count(o['devices']), ranks))
            -- The fewest replicas that give the accumulation in the log.
            when reported_accumulation > 1 then ceil(effective_batch / batch_size / reported_accumulation)
            -- OpenNMT-tf 2 names its devices when it has more than one.
            when dumped and not tf_1 then 1
        end as devices,
        case
            when reported_accumulation is not null then reported_accumulation
            when tf and effective_batch is not null then ceil(effective_batch / batch_size / devices)
            when tf then coalesce(option_count(o['accumulation']), if(o['batch_unit'] is not null, 1, null))
            -- The entry of accum_count that is in force when the attempt begins.
            else option_count(option_items(o['accumulation'])[greatest(1, len(list_filter(
                option_items(o['accumulation_steps']), lambda step: try_cast(step as bigint) <= first_step
            )))])
        end as accumulation,
        case
            when decay like 'noam%' then if(decay = 'noamwd', 'noam_step_decay', 'noam')
            when decay like 'rsqrt%' then 'rsqrt'
            when decay like 'invsqrt%' then 'inverse_sqrt'
            when decay like 'cosine%' then 'cosine'
            when decay like 'exponential%' then 'step_decay'
            when decay != 'none' then o['schedule']
            when o['learning_rate'] is null or (tf and o['optimizer'] is null) then null
            when not tf and o['decay_factor'] != '1' and option_count(o['decay_start']) < coalesce(max_steps, 1e18)
                then 'step_decay'
            else 'constant'
        end as schedule
    from launches
)

select
    run_id,
    attempt,
    batch_size,
    batch_unit,
    accumulation,
    devices,
    try(batch_size * accumulation * if(o['sync_mode'] = 'tensor_parallel', 1, devices)) as nominal_batch,
    case when devices > 1 then 'synchronous' when devices = 1 then 'single_device' end as sync_mode,
    if(ranks > 0, false, null) as on_cpu,
    schedule,
    case
        when schedule in ('constant', 'step_decay') then 0
        when tf_1 then try(option_count(o['warmup_steps']) * coalesce(option_count(o['decay_every']), 1))
        when schedule is not null then try_cast(o['warmup_steps'] as bigint)
    end as warmup_steps,
    option_items(o['dropout'])[1] as dropout,
    o['width'] as width,
    if(o['precision'] = 'true', 'fp16', nullif(o['precision'], 'false')) as precision,
    -- LazyAdam with Noam decay is what auto_config gives Transformers, and no other model.
    coalesce(
        o['architecture'], if(tf and o['optimizer'] like 'LazyAdam%' and schedule = 'noam', 'transformer', null)
    ) as architecture,
    max_steps,
    case
        when not tf then 'token'
        when not tf_1 and coalesce(release < [2, 31], dumped) then 'token'
        when coalesce(o['cost_type'] = 'true', batch_unit = 'tokens' and not tf_1) then 'token'
        when (tf_1 or release is not null) and batch_unit is not null then 'sentence'
    end as loss_unit
from sized
