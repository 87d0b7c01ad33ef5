-- One row per attempt that trained on from an earlier one, its `parent`. A start that got nowhere changed nothing.
-- `step` is the last update that it inherited. It `survives` unless a later attempt went back to that step or before.
with working as (
    select
        run_id,
        attempt,
        path,
        line,
        optimizer_reset,
        coalesce(resumed_from, least(lag(last_step) over own, first_step - 1), first_step - 1, 0) as step
    from attempts
    where first_step is not null or last_step > coalesce(resumed_from, 0)
    window own as (partition by run_id order by attempt)
),

judged as (
    select *, coalesce(step < min(step) over later, true) as survives
    from working
    window later as (partition by run_id order by attempt rows between 1 following and unbounded following)
)

select *, coalesce(max(attempt) filter (survives) over earlier, max(attempt) over earlier) as parent
from judged
window earlier as (partition by run_id order by attempt rows between unbounded preceding and 1 preceding)
qualify parent is not null
