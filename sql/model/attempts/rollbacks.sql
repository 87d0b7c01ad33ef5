-- For each attempt, the last of its steps that survives: a later attempt that got anywhere went on from there.
-- key: process
select
    process,
    min(if(idle, null, coalesce(resumed_from, first_step + step_offset - 1, base_step))) over (
        partition by run_id order by finish_order rows between 1 following and unbounded following
    ) as kept_through
from linked_attempts
