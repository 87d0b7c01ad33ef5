-- The marker lines of each attempt, repeats included. `after_step` is the attempt's own last progress line above it.
-- key: process, piece, path, line, kind, text
-- materialized: view
select
    run_id, attempt, process, piece, path, line, logged_at + clock_shift as logged_at, kind, phase, training,
    number, detail, text, start_step,
    tensorboard or is_history as is_data,
    step + step_offset as step,
    -- Until its own first progress line, the line above is another process's.
    if(line > progress_line, raw_marks.after_step, null) as own_step,
    coalesce(
        if(own_step is not distinct from last_step and phase is null and kind != 'resume', closing_step, null),
        own_step, previous_step
    ) + step_offset as after_step
from raw_marks
inner join linked_sections using (source, section)
where kind != 'rewind' and (kind != 'resume' or (line < work_line and opens_process))
    and in_segment(step, from_step, to_step)
union all by name
select * from history_saves
