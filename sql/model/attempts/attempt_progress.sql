-- How far each attempt's progress lines go.
-- key: process
select
    process,
    any_value(family) as family,
    max(launches.last_step + batch_attempts.step_offset) as last_step,
    max(launches.planned_steps + batch_attempts.step_offset) as planned_steps
from batch_attempts
inner join (select distinct process, launch from batch_sections) as own using (process)
inner join launches on own.launch = launches.launch
group by process
