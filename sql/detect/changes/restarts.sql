-- One row per attempt that trained on from an earlier one, its `parent`. A start that made no update has none.
-- `step` is the last update that it inherited. It `survives` unless a later attempt went back to that step or before.
-- key: run_id, attempt
-- needs: attempts where attempt != 1
-- columns: run_id run_key, attempt integer, path varchar, line bigint, optimizer_reset boolean, previous integer,
-- columns: reached bigint, step bigint, survives boolean, parent integer
with trained_attempts as (
    select
        run_id,
        attempt,
        path,
        line,
        optimizer_reset,
        lag(attempt) over own as previous,
        lag(last_step) over own as reached,
        coalesce(resumed_from, if(reached < first_step, reached, greatest(first_step - coalesce(report_every, 1), 0)))
            as step
    from attempts
    left join (select run_id, attempt, report_every from settings) using (run_id, attempt)
    where first_step is not null or last_step > coalesce(resumed_from, 0)
    window own as (partition by run_id order by attempt)
),

survivals as (
    select *, coalesce(step < min(step) over later, true) as survives
    from trained_attempts
    window later as (partition by run_id order by attempt rows between 1 following and unbounded following)
)

select *, coalesce(max(attempt) filter (survives) over earlier, previous) as parent
from survivals
window earlier as (partition by run_id order by attempt rows between unbounded preceding and 1 preceding)
qualify parent is not null
