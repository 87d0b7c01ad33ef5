-- One row per incident, worded and ranked.
-- key: incident_id
with members as (
    select
        finding_id, findings.incident_id, run_id, kind, severity, logged_at, name, status = 'running' as running,
        coalesce(lost, 0) as lost,
        -- The main finding is the first in this order: a cause before what follows, then the worst and the largest.
        create_sort_key(
            follows or (cause = 'duplicate_jobs' and kind != 'concurrent_writers'), 'asc nulls last',
            severity_rank(severity), 'desc nulls last', running, 'desc nulls last', round(lost, 3), 'desc nulls last',
            abs(ln(positive(after / before))), 'desc nulls last', name, 'asc nulls last', step, 'asc nulls last',
            kind, 'asc nulls last'
        ) as position
    from findings
    inner join (select finding_id, cause, follows from finding_causes) using (finding_id)
    inner join (select run_id, name, status from runs) using (run_id)
    left join lost_hours using (finding_id)
),

member_runs as (
    select
        incident_id, run_id, name, running, max(severity_rank(severity)) as level, count(*) as findings,
        bool_or(kind = 'crash') as crashed, sum(lost) as lost, min(logged_at) as first_at, max(logged_at) as last_at,
        arg_min(finding_id, position) as finding_id, min(position) as first_position
    from members
    group by incident_id, run_id, name, running
),

tallies as (
    select
        incident_id,
        max(level) as level,
        count(*) as runs,
        count(*) filter (running) as running_runs,
        count(*) filter (crashed) as crashed_runs,
        sum(findings) as findings,
        list(name) as names,
        round(sum(lost), 3) as gpu_hours_lost,
        round(sum(spent), 3) as gpu_hours,
        round(gpu_hours_lost + if(runs > 1, coalesce(gpu_hours, 0) / 10, 0), 3) as stake,
        min(first_at) as first_at,
        max(last_at) as last_at,
        arg_min(finding_id, first_position) as finding_id,
        arg_min(name, first_position) as main_name
    from member_runs
    left join (select run_id, sum(gpu_time(hours, gpus)) as spent from attempt_outcomes group by run_id) using (run_id)
    group by incident_id
)

select
    incident_id,
    cause as kind,
    ['info', 'warning', 'critical'][level] as severity,
    row_number() over (
        order by
            level = 1, running_runs = 0, level desc, stake desc, gpu_hours desc, main_name, step, main.kind, incident_id
    ) as rank,
    case
        when shared is not null then shared.summary
        when runs = 1 then main_name || ': ' || main.summary
        when cause = 'duplicate_jobs' then concat(
            format('Two jobs trained one model at once in {:,} runs, each overwriting the other''s checkpoints.', runs),
            ' That explains crashes in ' || nullif(crashed_runs, 0) || ' of them.'
        )
        else format(
            '{:,} runs{} {}: {}. In {}: {}',
            runs,
            if(cause in ('config', 'overfitting', 'plateau', 'below_peers'), '', ' of one recipe'),
            case cause
                when 'config' then 'have one fault in ' || coalesce(main.metric, 'their config')
                when 'crash' then 'had an attempt that ended with ' || failure_in_words(failure)
                when 'periodic_loss' then 'have a loss that swings with the order of the data'
                when 'broken_validation' then 'have a validation score that fails'
                when 'useless_model' then 'trained in vain'
                when 'below_peers' then 'score far below the rest of their task'
                when 'plateau' then 'trained on with no gain'
                when 'lost_progress' then 'lost progress at a restart'
                when 'overfitting' then 'overfit'
                when 'stopped_early' then 'stopped too soon'
                when 'slowdown' then 'slowed down'
                when 'slow_run' then 'are slower than the rest'
                else 'have the finding ' || cause
            end,
            name_list(list_sort(names)),
            main_name,
            main.summary
        )
    end as summary,
    if(
        cause = 'duplicate_jobs' and running_runs = 0,
        'Start a job only once the last one on its model has ended (Slurm: --dependency=singleton).',
        coalesce(shared.advice, advice_for(runs, main.advice))
    ) as advice,
    runs,
    running_runs,
    findings,
    gpu_hours_lost,
    gpu_hours,
    stake,
    finding_id,
    first_at,
    last_at
from tallies
inner join (select finding_id, kind, step, metric, summary, advice from findings) as main using (finding_id)
inner join (select finding_id, cause, shared, failure from finding_causes) using (finding_id)
