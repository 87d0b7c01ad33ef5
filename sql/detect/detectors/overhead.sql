-- Start-up, validation and saving take much of the wall time, or a large model trains on a CPU.
-- severity: warning if they take most of it in a run that goes on, and for the CPU; otherwise info.
-- needs: overheads;
-- needs: settings where on_cpu and (parameters < getvariable('overhead.cpu_parameters')) is not true
select
    run_id,
    'split' as incident,
    share as after,
    if(after >= getvariable('overhead.warning_share') and status = 'running', 'warning', 'info') as severity,
    'overhead' as metric,
    format(
        '{} of {} was not spent training: {}.',
        percent(after),
        duration(wall),
        concat_ws(
            ', ',
            if(validating >= wall / 100, 'validation ' || duration(validating), null),
            if(saving >= wall / 100, 'saving ' || duration(saving), null),
            if(starting >= wall / 100, 'start-up ' || duration(starting), null)
        )
    ) as summary,
    case greatest(starting, validating, saving)
        when validating then 'Raise <valid_every>, or validate on fewer sentences or with a smaller beam.'
        when saving then 'Raise <save_every>, or write checkpoints to a faster disk.'
        else 'Train for longer in each launch, and prepare vocabularies and data beforehand.'
    end as advice
from overheads
inner join (select run_id, status from runs) using (run_id)
union all by name
select
    run_id,
    'cpu' as incident,
    min(attempt) as attempt,
    'devices' as metric,
    concat(
        coalesce(format('A model of {:,} parameters', max(parameters)), 'The model'), ' is training on the CPU',
        ', because ' || min(library) || ' could not be loaded', '.'
    ) as summary,
    coalesce(
        any_value(tips['missing_library']) filter (library is not null),
        any_value(tips['on_cpu']),
        'If a GPU was meant, set <device_list>.'
    ) as advice,
    arg_min(path, attempts.attempt) as path,
    arg_min(line, attempts.attempt) as line
from settings
inner join attempts using (run_id, attempt)
inner join toolkits using (toolkit)
left join run_advice using (run_id)
left join (select run_id, attempt, value as library from config where key = 'reported.missing_library')
    using (run_id, attempt)
where on_cpu and falls_back_to_cpu and if(
    library is null,
    parameters >= getvariable('overhead.cpu_parameters') and first_step is not null,
    (parameters < getvariable('overhead.cpu_parameters')) is not true
)
group by run_id
