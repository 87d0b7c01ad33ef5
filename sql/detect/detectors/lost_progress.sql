-- A restart repeated steps, began from scratch in a model folder that was in use, or had nothing left to do.
-- severity: warning if hours were lost or the launch was meant to train and did not; otherwise info.
-- needs: restarts where reached > step; attempts where overwrites_step is not null or first_step is null
with repeats as (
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

starts as (
    select
        run_id, attempt, path, line, started_at, first_step, last_step, resumed_from, planned_steps, ended_by,
        lag(ended_by) over own as previous_ending,
        coalesce(resumed_from, last_value(last_step ignore nulls) over own) as at_step
    from attempts
    window own as (partition by run_id order by attempt)
),

idle_launches as (
    select
        run_id,
        arg_min(launch, attempt) as first,
        max(attempt) as latest_attempt,
        count(*) as times,
        bool_or(attempt = runs.attempts and (runs.first_step is null or edited)) as meant_to_train,
        bool_or(
            ended_by = 'early_stopping'
            or (previous_ending = 'early_stopping' and (launch.planned_steps <= at_step) is not true)
        ) as out_of_patience
    from starts as launch
    inner join runs using (run_id)
    left join (select distinct run_id, attempt, true as edited from configured_changes where what is not null)
        using (run_id, attempt)
    where
        launch.first_step is null
        and if(
            ended_by in ('finished', 'early_stopping'),
            coalesce(launch.last_step, 0) <= coalesce(resumed_from, 0) and (
                at_step > 0 or run_id in (select run_id from markers where kind in ('resume', 'nothing_to_do'))
                or (ended_by = 'early_stopping' and launch.last_step is null)
            ),
            -- A trainer that looks at its limit only after an update makes one, and saves it.
            ended_by is null and launch.last_step = resumed_from + 1
        )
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
    max(repeats.attempt) as latest_attempt,
    count(*) as occurrences,
    arg_min(step, repeats.attempt) as step,
    list_sort(list_distinct(list(repeats.step))) as steps,
    ['restart'] as aligned_with,
    'restart' as likely_cause,
    concat(
        if(count(*) = 1, 'A restart', format('{} restarts', count(*))), ' went back to ', step_list(steps),
        format(' and repeated {}', counted(sum(lost_steps)::bigint, 'step')), ' (' || duration(sum(lost)) || ')', '.'
    ) as summary,
    'If that was not meant, lower <save_every>, and resume from the newest checkpoint.' as advice,
    arg_min(path, repeats.attempt) as path,
    arg_min(line, repeats.attempt) as line
from repeats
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
    if(meant_to_train or first.planned_steps <= first.resumed_from, 'warning', 'info') as severity,
    first.attempt,
    latest_attempt,
    times as occurrences,
    first.at_step as step,
    concat(
        if(times = 1, 'A launch', times || ' launches'), ' resumed', ' from step ' || first.at_step,
        ' and ended without training.',
        if(out_of_patience, ' The stall counter of early stopping was carried over from the earlier training.', null)
    ) as summary,
    if(
        out_of_patience,
        coalesce(tips['carried_patience'], 'To train on, raise <early_stopping>.'),
        coalesce(tips['train_on'], 'To train on, raise <max_steps> above the checkpoint''s step.')
    ) as advice,
    first.path,
    first.line,
    first.started_at as logged_at
from idle_launches
inner join run_advice using (run_id)
