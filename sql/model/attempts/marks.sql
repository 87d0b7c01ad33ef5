-- The marker lines of each attempt, each once. `after_step` is the attempt's own last progress line above it.
-- key: process, piece, line, kind
with placed as (
    select
        run_id, attempt, process, piece, path, line, logged_at, kind, phase, training, number, detail, text,
        step + step_offset as step,
        -- Until its own first progress line, the line above is another process's.
        coalesce(if(line > progress_line, raw_marks.after_step, null), previous_step) + step_offset as after_step
    from raw_marks
    inner join batch_sections using (source, section)
    where kind != 'rewind' and (kind != 'resume' or (line < work_line and piece = 1))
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
)

select * from placed anti join repeats using (process, piece, line, kind, text)
