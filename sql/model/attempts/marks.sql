-- The marker lines of each attempt, each once.
-- key: process, piece, path, line, kind
with repeats as (
    -- Two log handlers print a message twice.
    select hash(process, piece, line + 1, kind, text) as repeat from marker_lines where text is not null
    union all
    select hash(process, piece, line, kind, text) from repeated_marks where text is not null
)

select * exclude (own_step, is_data, start_step), coalesce(step, after_step, start_step) as event_step
from marker_lines
anti join repeats on hash(process, piece, line, kind, text) = repeat
