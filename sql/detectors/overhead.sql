-- Start-up, validation and saving take much of the wall time, or a large model trains on a CPU.
-- severity: warning if they take most of it in a run that goes on, and for the CPU; otherwise info.
with pauses as (
    select
        run_id,
        sum(greatest(paused.seconds - paused.updates * plain.pace, 0)) filter (paused.pause = 'validation')
            as validating,
        sum(greatest(paused.seconds - paused.updates * plain.pace, 0)) filter (paused.pause in ('save', 'epoch'))
            as saving
    from paces as paused
    inner join (select run_id, attempt, seconds / updates as pace from paces where pause = 'none') as plain
        using (run_id, attempt)
    group by run_id
),

splits as (
    select
        run_id,
        sum(seconds) as wall,
        coalesce(sum(startup_seconds), 0) as starting,
        coalesce(any_value(validating), 0) as validating,
        coalesce(any_value(saving), 0) as saving
    from attempts
    left join pauses using (run_id)
    where first_step is not null
    group by run_id
)

select
    run_id,
    'split' as incident,
    (starting + validating + saving) / wall as after,
    if(after >= getvariable('overhead.warning_share') and status = 'running', 'warning', 'info') as severity,
    'overhead' as metric,
    format(
        '{} of {} was not spent training: start-up {}, validation {}, saving and shuffling {}.',
        percent(after), duration(wall), duration(starting), duration(validating), duration(saving)
    ) as summary,
    case greatest(starting, validating, saving)
        when validating then 'Raise <valid_every>, or validate on fewer sentences or with a smaller beam.'
        when saving then 'Raise <save_every>, or write checkpoints and temporary files to a faster disk.'
        else 'Train for longer in each launch, and prepare vocabularies and data beforehand.'
    end as advice
from splits
inner join (select run_id, status from runs) using (run_id)
where after between getvariable('overhead.min_share') and 1 and after * wall >= 3600 * getvariable('overhead.min_hours')
union all by name
select
    run_id,
    'cpu' as incident,
    min(attempt) as attempt,
    'devices' as metric,
    format('A model of {:,} parameters is training on the CPU.', max(parameters)) as summary,
    if(
        any_value(toolkit) = 'opennmt-tf',
        'If a GPU was meant, check CUDA_VISIBLE_DEVICES and that TensorFlow finds its CUDA libraries.',
        'If a GPU was meant, set <device_list>.'
    ) as advice,
    arg_min(path, attempts.attempt) as path,
    arg_min(line, attempts.attempt) as line
from settings
inner join attempts using (run_id, attempt)
-- Marian uses a CPU only when it is told to.
where on_cpu and toolkit != 'marian' and parameters >= getvariable('overhead.cpu_parameters') and first_step is not null
group by run_id
