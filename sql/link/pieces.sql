-- One row per launch that gives rows to an attempt. Where pieces overlap, text wins unless the event files hold more,
-- and then the earlier one. A history comes last, and gives each attempt its steps past `from_step` up to `to_step`.
-- key: launch, process
with attempts_of_runs as (
    select run_id, attempt, process, step_offset, toolkit, scores_from
    from run_processes
    inner join (
        -- A validation log may also hold the scores of the run before this one, or of its parent.
        select run_id, if(continues and parent_run_id is null, null, started_at) as scores_from
        from run_processes
        left join lineage using (run_id)
        where attempt = 1
    ) using (run_id)
),

originals as (
    select process, original, null as from_step, null as to_step
    from process_launches
    where launch = original and launch not in (select history from history_segments)
    union all
    select process, history, after_step, through_step
    from history_segments
    inner join process_launches on teller = launch
    where is_own
    qualify row_number() over (partition by process, history order by after_step nulls first) = 1
),

-- Each copy of a history shows a checkpoint, whatever the log says.
checkpoints as (
    select original >> 32 as source, list({step: saved_step, path: path} order by saved_step, path) as checkpoints
    from located_launches
    inner join copies using (launch)
    where is_history and closes_file and folder_of(path) != folder and saved_step is not null
    group by all
),

members as (
    select
        run_id,
        attempt,
        process,
        step_offset,
        launches.launch,
        launches.source,
        launches.sections,
        launches.work_line,
        launches.progress_line,
        launches.rows,
        launches.rows + (launches.scores + launches.marks) // 2 + 100 as weight,
        launches.first_step,
        if(launches.last_step <= from_step, null, if(launches.last_step > to_step, to_step, launches.last_step))
            as last_step,
        if(to_step is null, launches.planned_steps, null) as planned_steps,
        from_step,
        to_step,
        list_filter(checkpoints, lambda saved: saved.step between coalesce(launches.first_step, 0) and launches.reached)
            as checkpoints,
        original in (select history from history_segments) as is_history,
        coalesce(events_hold_more, false) as events_first,
        launches.started_at,
        launches.first_progress_at,
        launches.rows = 0 and launches.scores > 0 and original != process and not events_first as scores_only,
        original = process as opens_process,
        scores_from,
        sources.path,
        sources.kind = 'tensorboard' as tensorboard
    from originals
    left join (select original, launch from own_copies) as own_copies using (original)
    inner join launches on coalesce(own_copies.launch, original) = launches.launch
    inner join sources using (source)
    inner join attempts_of_runs using (process)
    left join checkpoints using (source)
    left join toolkits on attempts_of_runs.toolkit = toolkits.toolkit
)

select
    * exclude (first_step, first_progress_at, started_at),
    row_number() over (preferred)::integer as piece,
    min(first_step) over better as covered_from,
    max(last_step) over better as covered_to,
    max(last_step) filter (not tensorboard) over better as previous_step,
    -- Where stdout is buffered, a log can end with an error and still lack the last lines that the other files have.
    if(events_first, max(last_step) over own, null) as closing_step,
    -- Brings an event file's UTC into the zone of the log beside it.
    to_seconds(coalesce(if(tensorboard, 900 * round(coalesce(
        seconds_between(
            min(first_progress_at) filter (tensorboard) over own,
            min(first_progress_at) filter (not tensorboard) over own
        ),
        seconds_between(started_at, min(started_at) filter (events_first and not tensorboard) over own)
    ) / 900), 0), 0)) as clock_shift
from members
window
    own as (partition by process),
    preferred as (
        partition by process
        order by is_history, tensorboard != events_first, not opens_process, first_step, path, launch
    ),
    better as (preferred rows between unbounded preceding and 1 preceding)
