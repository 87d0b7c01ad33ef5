-- One row per incident, worded and ranked.
-- key: incident_id
with members as (
    select
        findings.*, cause, shared, follows, failure, name, recipe, status = 'running' as running,
        coalesce(lost, 0) as lost,
        -- A run's hours count once, however many findings it has here.
        if(row_number() over (partition by findings.incident_id, run_id order by finding_id) = 1, spent, 0) as spent
    from findings
    inner join (select * exclude (incident_id) from finding_causes) using (finding_id)
    inner join (select run_id, name, recipe, status from runs) using (run_id)
    left join lost_hours using (finding_id)
    left join (select run_id, sum(gpu_time(hours, gpus)) as spent from profiles group by run_id) using (run_id)
),

tallies as (
    select
        incident_id,
        any_value(cause) as cause,
        max(severity_rank(severity)) as level,
        count(distinct run_id) as runs,
        count(distinct run_id) filter (running) as running_runs,
        list_sort(list_distinct(list(name))) as names,
        count(*) as findings,
        count(distinct run_id) filter (kind = 'crash') as crashed_runs,
        round(sum(lost), 3) as gpu_hours_lost,
        round(sum(spent), 3) as gpu_hours,
        round(gpu_hours_lost + if(runs > 1, gpu_hours / 10, 0), 3) as stake,
        min(logged_at) as first_at,
        max(logged_at) as last_at,
        arg_min(
            {
                'finding_id': finding_id, 'name': name, 'summary': summary, 'advice': advice, 'shared': shared,
                'recipe': recipe, 'failure': failure, 'metric': metric
            },
            (
                follows, cause = 'duplicate_jobs' and kind != 'concurrent_writers', -severity_rank(severity),
                not running, -round(lost, 3), -coalesce(abs(ln(positive(after / before))), 0), name, step, summary
            )
        ) as main
    from members
    group by incident_id
)

select
    incident_id,
    cause as kind,
    ['info', 'warning', 'critical'][level] as severity,
    row_number() over (
        order by
            level = 1, running_runs = 0, level desc, stake desc, gpu_hours desc, main.name, main.summary, incident_id
    ) as rank,
    case
        when main.shared is not null then main.shared.summary
        when runs = 1 then main.name || ': ' || main.summary
        when cause = 'duplicate_jobs' then concat(
            format('Two jobs trained one model at once in {:,} runs, each overwriting the other''s checkpoints.', runs),
            ' That explains crashes in ' || nullif(crashed_runs, 0) || ' of them.'
        )
        else format(
            '{:,} runs{} {}: {}. In {}: {}',
            runs,
            if(cause = 'config', '', ' of one recipe'),
            case cause
                when 'config' then 'have one fault in ' || coalesce(main.metric, 'their config')
                when 'crash' then 'ended with ' || failure_in_words(main.failure)
                when 'periodic_loss' then 'have a loss that swings with the order of the data'
                when 'broken_validation' then 'have a validation score that fails'
                when 'useless_model' then 'are of no use'
                when 'plateau' then 'trained on with no gain'
                when 'lost_progress' then 'lost progress at a restart'
                when 'overfitting' then 'overfit'
                when 'stopped_early' then 'stopped too soon'
                when 'slowdown' then 'slowed down'
                when 'slow_run' then 'are slower than the rest'
                else 'have the finding ' || cause
            end,
            name_list(names),
            main.name,
            main.summary
        )
    end as summary,
    if(
        cause = 'duplicate_jobs' and running_runs = 0,
        'Start a job only once the last one on its model has ended (Slurm: --dependency=singleton).',
        coalesce(main.shared.advice, main.advice)
    ) as advice,
    runs,
    running_runs,
    findings,
    gpu_hours_lost,
    gpu_hours,
    stake,
    main.finding_id,
    first_at,
    last_at
from tallies
order by rank
