-- One row per attempt of OpenNMT-py or Eole, with the settings that they express in their own way.
with launches as (
    select
        run_id, attempt, o,
        option_count(coalesce(o['reported.batch_size'], o['batch_size'])) as batch_size,
        option_count(o['reported.devices']) as reported_devices,
        len(option_items(o['device_list'])) as ranks,
        case
            -- The log lists this node's GPUs only.
            when ranks = reported_devices then greatest(ranks, option_count(o['devices']))
            when reported_devices is not null then reported_devices
            when o['reported.cpu'] = 'true' then 1
            else coalesce(option_count(o['devices']), ranks)
        end as devices,
        option_count(coalesce(o['reported.train_steps'], o['max_steps'])) as max_steps,
        if(o['reset_optimizer'] = 'all', 0, coalesce(checkpoint_step(o['checkpoint']), 0)) as first_step
    from attempt_options
    where family = 'opennmt-py'
),

scheduled as (
    select
        *,
        -- The entry of accum_count that is in force when the attempt begins.
        option_count(coalesce(o['reported.accumulation'], option_items(o['accumulation'])[greatest(1, len(list_filter(
            option_items(o['accumulation_steps']), lambda step: try_cast(step as bigint) <= first_step
        )))])) as accumulation,
        coalesce(schedule_named(o['schedule']), case
            when o['learning_rate'] is null then null
            when o['decay_factor'] != '1' and option_count(o['decay_start']) < coalesce(max_steps, 'infinity'::double)
                then 'step_decay'
            else 'constant'
        end) as schedule
    from launches
),

corpora as (
    select run_id, attempt, list_sort(list(value)) as paths
    from config
    where starts_with(key, 'data.') and ends_with(key, '.path_src') and key != 'data.valid.path_src'
    group by run_id, attempt
)

select
    run_id,
    attempt,
    batch_size,
    unit_named(coalesce(o['reported.batch_type'], o['batch_unit'])) as batch_unit,
    accumulation,
    devices,
    try(batch_size * accumulation * if(o['sync_mode'] = 'tensor_parallel', 1, devices)) as nominal_batch,
    synchronous_on(devices) as sync_mode,
    if(ranks > 0 or o['reported.devices'] is not null, false, null) as on_cpu,
    schedule,
    case
        when schedule in ('constant', 'step_decay') then 0
        when schedule is not null then try_cast(o['warmup_steps'] as bigint)
    end as warmup_steps,
    option_items(o['dropout'])[1] as dropout,
    max_steps,
    if(len(paths) = 1, paths[1], replace(to_json(paths)::varchar, '","', '", "')) as train_data,
    'token' as loss_unit,
    o['width'] as width,
    o['precision'] as precision,
    o['architecture'] as architecture
from scheduled
left join corpora using (run_id, attempt)
