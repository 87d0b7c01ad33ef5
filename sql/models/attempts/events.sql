-- One row per marker line. An attempt has one start, and an exception counts only as the ending that it is.
with kept as (
    select * from marks
    where kind != 'header' and (not is_ending(kind) or kind in ('finished', 'early_stopping', 'divergence', 'nothing_to_do'))
    qualify kind != 'start' or row_number() over (partition by process, kind order by piece, line) = 1
    union all by name
    select * from fatal_marks where kind not in ('finished', 'early_stopping', 'divergence', 'nothing_to_do')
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
