-- One row per curve of an unfinished run that can be forecast, with the gain that is left, its 80% interval, the
-- `utmost` that it could well gain, and the step at which the run should end. docs/watching.md gives the method.
-- key: run_id, metric
with ends as (
    select
        peer_curves.* exclude (status),
        outlooks.* exclude (run_id),
        peers,
        gains,
        least(gain_to_come(point), 10) as promise,
        origin + peers_age as peers_end,
        -- Early stopping comes later the more the curve still gains, and the less of its patience is used.
        earliest_stop + stalls_left / early_stopping * if(
            gains is null, best_age * least(sqrt(promise / 0.03), 2), greatest(peers_end - earliest_stop, 0)
        ) as early_stop,
        try_cast(coalesce(least(planned_end, early_stop), peers_end) as bigint) as expected_end,
        if(expected_end > last_step, expected_end, null) as end_step,
        -- The share of its promise that a curve reaches by then. With no end in sight, it trains four times as long.
        coalesce(1 - point.age / nullif(greatest(expected_end - origin, point.age), 0), 0.75) as reach
    from peer_curves
    inner join outlooks using (run_id)
    left join peer_gains using (curve)
    -- A curve alone is not extrapolated while it is short or steep. A distant end takes more of it.
    where gains is not null
        or (validations >= if(reach < 0.95, 5, 10) and (diverged or (not warming_up and point.half_gain < 0.7)))
),

-- Few peers understate the spread, and a score of translations is noisier than a loss.
estimates as (
    select
        *,
        if(gains is null, promise * reach, list_median(gains)) as middle,
        1 + 4 / peers as widening,
        if(is_translation_score(metric), 0.008, 0.002) as noise,
        if(
            gains is null,
            0.2 * middle,
            middle - widening * greatest(middle - list_aggregate(gains, 'quantile_cont', 0.1), 0)
        ) - noise as lower,
        if(
            gains is null,
            2.5 * middle + reach * (0.2 * point.half_gain + 0.015),
            middle + widening * greatest(list_aggregate(gains, 'quantile_cont', 0.9) - middle, 0)
        ) + noise as upper
    from ends
)

select
    run_id,
    metric,
    higher_is_better,
    best,
    origin + point.age as step,
    end_step,
    peers,
    round(if(diverged, 0, middle), 5) as gain,
    round(if(diverged, 0, greatest(lower, 0)), 5) as least_gain,
    round(upper, 5) as most_gain,
    round(if(gains is null, 1.5 * upper, greatest(upper, list_max(gains))), 5) as utmost
from estimates
