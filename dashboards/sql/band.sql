-- The 10th, 50th and 90th percentile of each of $curves among the runs $peers, at 60 steps from $low to $high, wherever
-- three of them have the curve. Only those in $same_loss count for a loss.
with peer_scores as (
    from validations where run_id in (select unnest($peers)) and not superseded
),

points as (
    select run_id, curve, step, value from score_curves(peer_scores)
    union all
    select run_id, 'loss', step, loss from steps where run_id in (select unnest($peers)) and not superseded
),

means as (
    select run_id, curve, avg(step) as step, avg(value) as value
    from points
    where
        list_contains($curves, curve) and isfinite(value)
        and (is_translation_score(curve[12:]) or list_contains($same_loss::varchar[], run_id))
    group by run_id, curve, floor((step - $low) / ($high - $low) * 120)
),

segments as (
    select *, lead(step) over own as next_step, lead(value) over own as next_value
    from means
    window own as (partition by run_id, curve order by step)
),

interpolated_points as (
    select curve, along, run_id, avg(value + (next_value - value) * (along - step) / (next_step - step)) as value
    from (select ($low + ($high - $low) * range / 59)::double as along from range(60))
    inner join segments on along between step and next_step
    group by all
)

select
    curve, along, quantile_cont(value, 0.1) as low, median(value) as value, quantile_cont(value, 0.9) as high,
    count(*)::integer as runs
from interpolated_points
group by curve, along
having runs >= 3
order by curve, along
