-- One row per launch that gives rows to an attempt. Where pieces overlap, text wins, and then the earlier one.
with members as (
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
        launches.last_step,
        launches.first_progress_at,
        launches.rows = 0 and launches.scores > 0 and launches.launch != process as scores_only,
        sources.path,
        sources.kind = 'tensorboard' as tensorboard
    from launches
    inner join sources using (source)
    inner join process_launches using (launch)
    inner join (select run_id, attempt, process, step_offset from run_processes) using (process)
    anti join (select launch from copies where launch != original) using (launch)
)

select
    * exclude (first_step, last_step, first_progress_at),
    row_number() over (preferred)::integer as piece,
    min(first_step) over better as covered_from,
    max(last_step) over better as covered_to,
    max(last_step) filter (not tensorboard) over better as previous_step,
    -- Brings an event file's UTC into the zone of the log beside it.
    to_seconds(coalesce(if(tensorboard, 900 * round(seconds_between(
        min(first_progress_at) filter (tensorboard) over own, min(first_progress_at) filter (not tensorboard) over own
    ) / 900), 0), 0)) as clock_shift
from members
window
    own as (partition by process),
    preferred as (partition by process order by tensorboard, launch != process, first_step, path),
    better as (preferred rows between unbounded preceding and 1 preceding)
