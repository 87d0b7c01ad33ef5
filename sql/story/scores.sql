-- The best and the last score of each validation metric.
select
    metric,
    arg_min(value, (if(higher_is_better, -value, value), step))
        filter (isfinite(value) and higher_is_better is not null) as best_value,
    arg_min(step, (if(higher_is_better, -value, value), step))
        filter (isfinite(value) and higher_is_better is not null) as best_step,
    arg_max(value, step) as last_value,
    max(step) as last_step
from validations
where not superseded
group by metric
order by metric
