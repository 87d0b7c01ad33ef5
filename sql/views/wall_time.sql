-- One row per run, with where its wall time went. Trainers do not time their pauses, so a pause is what a window that
-- holds one takes beyond the attempt's usual pace. Where every window holds one, only the total is known.
with windows as (
    select
        run_id,
        attempt,
        sum(seconds) as in_loop,
        sum(seconds) filter (superseded) as thrown_away,
        min(logged_at) as first_line_at,
        positive(trimmed_mean(if(coalesce(pause, 'epoch') = 'epoch', seconds / updates, null))) as seconds_per_update,
        sum(seconds) filter (pause = 'start') as start_seconds,
        sum(updates) filter (pause = 'start' and seconds is not null) as start_updates,
        sum(seconds) filter (pause = 'validation') as validation_seconds,
        sum(updates) filter (pause = 'validation' and seconds is not null) as validation_updates,
        sum(seconds) filter (pause = 'save') as save_seconds,
        sum(updates) filter (pause = 'save' and seconds is not null) as save_updates
    from steps
    group by run_id, attempt
),

paused as (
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
        least(in_loop - warming_up, seconds - coalesce(starting, 0)) - validating - saving as training
    from attempts
    left join paused using (run_id, attempt)
),

summed as (
    select
        run_id,
        sum(seconds) / 3600 as total,
        sum(starting) / 3600 as starting,
        sum(if(training < 0, 0, training)) filter (in_loop is not null) / 3600 as training,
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
from summed
