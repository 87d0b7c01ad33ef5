-- One row per launch that gives rows to an attempt. Where pieces overlap, text wins, and then the earlier one.
-- key: launch
with attempts_of_runs as (
    select
        run_id, attempt, process, step_offset,
        -- A validation log may also hold the scores of the run before this one, or of its parent.
        first(if(continues and parent_run_id is null, null, started_at)) over (partition by run_id order by attempt)
            as scores_from
    from run_processes
    left join lineage using (run_id)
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
        launches.last_step,
        launches.first_progress_at,
        launches.rows = 0 and launches.scores > 0 and original != process as scores_only,
        original = process as opens_process,
        scores_from,
        sources.path,
        sources.kind = 'tensorboard' as tensorboard
    from (from process_launches where launch = original) as originals
    left join (select original, launch from own_copies) as own_copies using (original)
    inner join launches on coalesce(own_copies.launch, original) = launches.launch
    inner join sources using (source)
    inner join attempts_of_runs using (process)
)

select
    * exclude (opens_process, first_step, last_step, first_progress_at),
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
    preferred as (partition by process order by tensorboard, not opens_process, first_step, path),
    better as (preferred rows between unbounded preceding and 1 preceding)
