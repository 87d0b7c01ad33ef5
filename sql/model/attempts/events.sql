-- One row per marker line. An attempt has one start, and only an ending that no progress follows counts.
-- key: run_id, attempt, path, line, kind
with kept as (
    select * from marks where kind not in ('header', 'raised', 'start', 'stepless') and not is_ending(kind)
    union all
    select * from marks where kind = 'start' qualify row_number() over (partition by process order by piece, line) = 1
    union all by name
    select * from fatal_marks
)

select
    run_id,
    attempt,
    coalesce(step, after_step, resumed_from, if(continues, null, 0)) as step,
    path,
    line,
    logged_at,
    kind,
    number,
    detail,
    text
from kept
inner join (select process, resumed_from, continues from batch_attempts) using (process)
