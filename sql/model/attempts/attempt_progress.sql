-- How far each attempt's progress lines go.
-- key: process
select
    process,
    any_value(family) as family,
    max(own.last_step + linked_attempts.step_offset) as last_step,
    max(own.planned_steps + linked_attempts.step_offset) as planned_steps
from linked_attempts
inner join (select distinct process, last_step, planned_steps from linked_sections) as own using (process)
group by process
