-- One row per unfinished run and metric that can be forecast.
-- key: run_id, metric
select
    run_id,
    metric,
    in_units_of(metric, after_gain(best, gain, higher_is_better)) as value,
    in_units_of(metric, after_gain(best, if(higher_is_better, least_gain, most_gain), higher_is_better)) as low,
    in_units_of(metric, after_gain(best, if(higher_is_better, most_gain, least_gain), higher_is_better)) as high,
    in_units_of(metric, best) as best_so_far,
    higher_is_better,
    step,
    end_step,
    hours_left,
    gpu_hours_left,
    if(overdue_at > getvariable('now'), ends_at, null) as ends_at,
    if(peers is null, 'curve', 'peers') as basis,
    coalesce(peers, 0) as peers
from timed_gains
order by run_id, metric
