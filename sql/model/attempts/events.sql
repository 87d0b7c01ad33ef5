-- One row per marker line.
-- key: run_id, attempt, path, line, kind
-- materialized: view
select run_id, attempt, event_step as step, path, line, logged_at, kind, number, detail, text
from marks
where kind not in ('header', 'raised', 'start', 'stepless') and not is_ending(kind)
union all
select run_id, attempt, event_step, path, line, logged_at, kind, number, detail, text from boundary_marks
