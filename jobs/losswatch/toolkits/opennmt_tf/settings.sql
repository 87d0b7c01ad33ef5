-- One row per OpenNMT-tf attempt, with the settings that it expresses in its own way.
with launches as (
    select
        run_id, attempt, release, dumped, o,
        coalesce(release < [2], o['before_tf_2'] is not null or o['optimizer'] like '%Optimizer', false) as version_1,
        option_count(coalesce(o['reported.batch_size'], o['batch_size'])) as batch_size,
        unit_named(o['batch_unit']) as batch_unit,
        option_count(o['effective_batch']) as effective_batch,
        option_count(o['reported.accumulation']) as reported_accumulation,
        ceil(effective_batch / batch_size / reported_accumulation) as fewest_devices,
        coalesce(
            schedule_named(o['schedule']),
            if(o['learning_rate'] is not null and o['optimizer'] is not null, 'constant', null)
        ) as schedule
    from attempt_options
    where toolkit = 'opennmt-tf'
),

sized as (
    select
        *,
        coalesce(option_count(o['reported.devices']), case
            -- Under Horovod no line names the devices. They are known if only one number gives the accumulation.
            when reported_accumulation > 1 then if(
                ceil(effective_batch / batch_size / (fewest_devices + 1)) < reported_accumulation, fewest_devices, null
            )
            -- Version 2 names its devices when it has more than one.
            when dumped and not version_1 then 1
        end) as devices,
        case
            when reported_accumulation is not null then reported_accumulation
            when effective_batch is not null then ceil(effective_batch / batch_size / devices)
            else coalesce(option_count(o['accumulation']), if(o['batch_unit'] is not null, 1, null))
        end as accumulation
    from launches
)

select
    run_id,
    attempt,
    batch_size,
    batch_unit,
    accumulation,
    devices,
    batch_size * accumulation * devices as nominal_batch,
    synchronous_on(devices) as sync_mode,
    schedule,
    case
        when schedule in ('constant', 'step_decay') then 0
        -- The schedule takes one step in decay_step_duration updates, and none before start_decay_steps.
        when schedule is not null then try(
            try_cast(o['warmup_steps'] as bigint) * coalesce(option_count(o['decay_every']), 1)
            + coalesce(option_count(o['decay_start']), 0)
        )
    end as warmup_steps,
    try_cast(o['warmup_steps'] as bigint) as formula_warmup,
    option_items(o['dropout'])[1] as dropout,
    o['width'] as width,
    if(o['precision'] = 'true', 'fp16', nullif(o['precision'], 'false')) as precision,
    case
        when regexp_matches(o['architecture'], '(?i)luong|^nmt') then 'rnn'
        when o['architecture'] ilike 'scalingnmt%' then 'transformer'
        when o['architecture'] is not null then o['architecture']
        -- LazyAdam with Noam decay is what auto_config gives Transformers, and no other model.
        when o['optimizer'] like 'LazyAdam%' and schedule = 'noam' then 'transformer'
    end as architecture,
    option_count(o['max_steps']) as max_steps,
    case
        when not version_1 and coalesce(release < [2, 31], dumped) then 'token'
        when coalesce(o['cost_type'] = 'true', batch_unit = 'tokens' and not version_1) then 'token'
        when (version_1 or release is not null) and batch_unit is not null then 'sentence'
    end as loss_unit
from sized
