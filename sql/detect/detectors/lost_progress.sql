-- A restart repeated steps, began from scratch in a model folder that was in use, or had nothing left to do.
-- severity: warning if hours were lost or the launch was meant to train and did not; otherwise info.
with repeated as (
    select
        restarts.run_id,
        restarts.attempt,
        restarts.step,
        earlier.last_step - restarts.step as lost_steps,
        earlier.seconds * least(
            lost_steps / positive(earlier.last_step - coalesce(earlier.resumed_from, earlier.first_step)), 1
        ) as lost,
        restarts.path,
        restarts.line
    from restarts
    inner join attempts as earlier on restarts.run_id = earlier.run_id and restarts.previous = earlier.attempt
    where
        earlier.last_step > restarts.step
        and restarts.run_id not in (select run_id from attempts where overlaps_attempt is not null)
),

idle as (
    select
        run_id,
        arg_min(launch, attempt) as first,
        max(attempt) as latest_attempt,
        count(*) as times,
        bool_or(attempt = runs.attempts and runs.first_step is null) as untrained
    from attempts as launch
    inner join runs using (run_id)
    where
        ended_by = 'finished'
        and launch.first_step is null
        and resumed_from > 0
        and coalesce(launch.last_step, 0) <= resumed_from
    group by run_id
)

select
    run_id,
    'repeated' as incident,
    if(
        sum(lost)
        >= 3600 * greatest(getvariable('lost_time.warning_hours'), getvariable('lost_time.warning_share') * max(hours)),
        'warning',
        'info'
    ) as severity,
    min(attempt) as attempt,
    max(repeated.attempt) as latest_attempt,
    count(*) as occurrences,
    arg_min(step, repeated.attempt) as step,
    list(distinct repeated.step order by repeated.step) as steps,
    ['restart'] as aligned_with,
    'restart' as likely_cause,
    concat(
        if(count(*) = 1, 'A restart', format('{} restarts', count(*))), ' went back to ', step_list(steps),
        format(' and repeated {}', counted(sum(lost_steps)::bigint, 'step')), ' (' || duration(sum(lost)) || ')', '.'
    ) as summary,
    'If that was not meant, lower <save_every>, and resume from the newest checkpoint.' as advice,
    arg_min(path, repeated.attempt) as path,
    arg_min(line, repeated.attempt) as line
from repeated
inner join (select run_id, hours from runs) using (run_id)
group by run_id
union all by name
select
    run_id,
    'scratch' as incident,
    'info' as severity,
    attempt,
    0 as step,
    format('This run began from scratch under a model path where an earlier run had reached step {}.', overwrites_step)
        as summary,
    'If it was meant to resume, check that it finds the checkpoint. Otherwise give each run its own <model_path>.'
        as advice,
    path,
    line,
    started_at as logged_at
from attempts
where overwrites_step is not null
union all by name
select
    run_id,
    'idle' as incident,
    if(untrained or first.planned_steps <= first.resumed_from, 'warning', 'info') as severity,
    first.attempt,
    latest_attempt,
    times as occurrences,
    first.resumed_from as step,
    format(
        '{} resumed from step {} and ended without training.',
        if(times = 1, 'A launch', times || ' launches'),
        first.resumed_from
    ) as summary,
    'To train on, raise <max_steps> above the checkpoint''s step, or <early_stopping> if that ended the run.' as advice,
    first.path,
    first.line,
    first.started_at as logged_at
from idle
