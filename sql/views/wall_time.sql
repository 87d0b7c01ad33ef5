-- One row per run, with where its wall time went. Trainers do not time their pauses, so a pause is what a window that
-- holds one takes beyond the attempt's usual pace. Where every window holds one, only the total is known.
-- materialized: view
with by_pause as (
    select
        run_id,
        attempt,
        nullif(pause, 'epoch') as held,
        sum(seconds) as taken,
        sum(if(seconds is null, null, updates)) as timed_updates,
        sum(if(superseded, seconds, null)) as thrown_away,
        min(logged_at) as first_line_at,
        trimmed_mean(seconds / updates) as pace
    -- With a row for every attempt no outer join is needed, so a join to some runs skips the others' steps.
    from (from steps union all by name select run_id, attempt from attempts)
    group by run_id, attempt, held
),

windows as (
    select
        run_id,
        attempt,
        sum(taken) as in_loop,
        sum(thrown_away) as thrown_away,
        min(first_line_at) as first_line_at,
        positive(max(pace) filter (held is null)) as seconds_per_update,
        sum(taken) filter (held = 'start') as start_seconds,
        sum(timed_updates) filter (held = 'start') as start_updates,
        sum(taken) filter (held = 'validation') as validation_seconds,
        sum(timed_updates) filter (held = 'validation') as validation_updates,
        sum(taken) filter (held = 'save') as save_seconds,
        sum(timed_updates) filter (held = 'save') as save_updates
    from by_pause
    group by run_id, attempt
),

pause_lengths as (
    select
        windows.*,
        seconds_per_update is not null or coalesce(validation_seconds, save_seconds) is null as separable,
        greatest(start_seconds - start_updates * seconds_per_update, 0) as warming_up,
        if(separable, greatest(validation_seconds - validation_updates * seconds_per_update, 0), null) as validating,
        if(separable, greatest(save_seconds - save_updates * seconds_per_update, 0), null) as saving
    from windows
),

parts as (
    select
        *,
        -- OpenNMT-tf leaves the tracing of its graph out of the first window, but the clock shows it.
        greatest(
            list_sum([startup_seconds, nullif(warming_up, 0)]),
            if(
                startup_seconds is not null,
                seconds_between(started_at, first_line_at) - start_seconds + warming_up, null
            )
        ) as starting,
        -- The windows of a log with coarse or missing times can add up to more than its attempt.
        if(in_loop is null, null, least(in_loop - warming_up, seconds - coalesce(starting, 0))) - validating - saving
            as training
    from pause_lengths
    inner join attempts using (run_id, attempt)
),

run_totals as (
    select
        run_id,
        sum(seconds) / 3600 as total,
        sum(starting) / 3600 as starting,
        sum(if(training < 0, 0, training)) / 3600 as training,
        sum(validating) filter (in_loop is not null) / 3600 as validating,
        sum(saving) filter (in_loop is not null) / 3600 as saving,
        coalesce(sum(thrown_away), 0) / 3600 as thrown_away,
        total - coalesce(list_sum([sum(starting), sum(training), sum(validating), sum(saving)]), 0) / 3600 as rest
    from parts
    group by run_id
)

select
    run_id,  -- The run.
    total as hours,  -- Wall time of all attempts, without the gaps between them.
    starting as startup_hours,  -- Building the model and loading data, up to the first updates.
    training as training_hours,  -- Updates.
    validating as validation_hours,  -- Validations, with the saves that come at the same step.
    saving as saving_hours,  -- Saves at other steps.
    if(rest < 0, 0, rest) as other_hours,  -- After each attempt's last progress line, as its last validation and save
        -- are, or not told apart.
    thrown_away as repeated_hours  -- The part of all these that went into steps which a later attempt threw away.
from run_totals
