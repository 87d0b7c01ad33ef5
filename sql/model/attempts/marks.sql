-- The marker lines of each attempt, each once. `after_step` is the attempt's own last progress line above it.
-- key: process, piece, line, kind
with placed as (
    select
        run_id, attempt, process, piece, path, line, logged_at + clock_shift as logged_at, kind, phase, training,
        number, detail, text,
        tensorboard or is_history as is_data,
        step + step_offset as step,
        -- Until its own first progress line, the line above is another process's.
        if(line > progress_line, raw_marks.after_step, null) as own_step,
        coalesce(
            if(own_step is not distinct from last_step and phase is null and kind != 'resume', closing_step, null),
            own_step, previous_step
        ) + step_offset as after_step
    from raw_marks
    inner join batch_sections using (source, section)
    where kind != 'rewind' and (kind != 'resume' or (line < work_line and opens_process))
        and in_segment(step, from_step, to_step)
    union all by name
    select
        run_id, attempt, process, piece, checkpoint.path, 1 as line, 'save' as kind, true as is_data,
        folder_of(checkpoint.path) as detail, detail as text, checkpoint.step, checkpoint.step as after_step
    from (select distinct * exclude (section), unnest(checkpoints) as checkpoint from batch_sections where is_history)
    where in_segment(checkpoint.step, from_step, to_step)
),

-- Two log handlers print a message twice, and overlapping files repeat it.
repeats as (
    select process, piece, line + 1 as line, kind, text from placed
    union all
    select later.process, later.piece, later.line, later.kind, later.text
    from (from placed where piece > 1) as later
    semi join placed as earlier
        on
            (later.process, later.kind, later.text, later.logged_at) is not distinct from
            (earlier.process, earlier.kind, earlier.text, earlier.logged_at)
            and later.piece > earlier.piece and (later.after_step = earlier.after_step or later.logged_at is not null)
    union all
    -- An event file or a history says in other words what the log says.
    select process, piece, line, kind, text
    from (select distinct process, piece, line, kind, text, step, is_data from placed where step is not null)
    where process in (select process from placed where is_data)
    qualify row_number() over (partition by process, kind, step order by is_data, piece, line, text) > 1
)

select * exclude (own_step, is_data) from placed anti join repeats using (process, piece, line, kind, text)
