-- The progress lines of each attempt. Where its files overlap, one of them gives the step.
-- key: process, path, line
-- materialized: view
select
    raw_progress.* exclude (source, section, toolkit, step, logged_at, planned_steps),
    run_id,
    attempt,
    process,
    path,
    tensorboard,
    step + step_offset as step,
    logged_at + clock_shift as logged_at
from raw_progress
inner join linked_sections using (source, section)
where if(step between covered_from and covered_to, false, in_segment(step, from_step, to_step))
