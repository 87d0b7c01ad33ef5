-- A run's attempts, as the Run page lists them.
select
    attempt as "Attempt", started_at as "Started", round(seconds / 3600, 2) as "Hours", resumed_from as "Resumed from",
    last_step as "Last step", replace(ended_by, '_', ' ') as "Ended by",
    format('{:,} {}', nominal_batch, batch_unit) as "Nominal batch", devices as "Devices",
    accumulation as "Accumulation", host as "Host", concat(path, ':', line) as "Log", joined_by as "Joined by"
from attempts
where run_id = $run
order by attempt
