-- The marker lines of each attempt, each once. `after_step` is the attempt's own last progress line above it.
with placed as (
    select
        run_id, attempt, process, piece, path, line, kind, phase, number, detail, text,
        logged_at,
        step + step_offset as step,
        -- Until its own first progress line, the line above is another process's.
        coalesce(if(line > progress_line, after_step, null), previous_step) + step_offset as after_step,
        line < work_line and piece = 1 as before_work
    from raw_marks
    inner join batch_sections using (source, section)
)

select * from placed
where kind != 'rewind' and (kind != 'resume' or before_work)
-- Two log handlers print a message twice, and overlapping files repeat it.
qualify row_number() over (partition by process, after_step, kind, text order by piece, line) = 1
