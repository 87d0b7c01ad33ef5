-- One row per run and scale at which what is left of its loss after the trend spans enough for a swing. The scales have
-- 1, 5, 25, ... progress lines to a bin. `swing` is from the 5th to the 95th percentile of the `residuals`.
-- key: run_id, scale
-- needs: scatters
-- columns: run_id run_key
with bins as (
    select run_id, 1 as scale, point as bin, step as first_step, step as last_step, log_loss
    from curve_points
    inner join scatters using (run_id)
    where point >= block_lines() * first_block and log_loss is not null
    union all
    select run_id, block_lines() * blocks, (block - last_block) // blocks, min(first_step), max(last_step), avg(loss)
    from (from late_blocks semi join (from scatters where scattered) using (run_id))
    cross join (select unnest([1, 5, 25, 125, 625]) as blocks)
    where last_block >= max_swing_bins() / block_lines() * blocks and block > last_block - max_swing_bins() * blocks
    group by all
),

points as (
    select *, ln(greatest(last_step, 1)) as x from bins
),

-- A tenth of the residuals lie at the two ends of a swing, so their standard deviation is more than a seventh of it.
trends as (
    select run_id, scale, regr_intercept(log_loss, x) as intercept, regr_slope(log_loss, x) as slope
    from points
    group by run_id, scale
    having
        count(*) > min_swing_pairs() and isfinite(slope)
        and var_pop(log_loss) - slope ** 2 * var_pop(x) >= (getvariable('periodic_loss.min_swing') / 7) ** 2
)

select
    run_id,
    scale,
    list(residual order by bin) as residuals,
    count(*) as bins,
    min(first_step) as first_step,
    (max(last_step) - min(last_step)) / (count(*) - 1) as steps_per_bin,
    avg(log_loss) as level,
    quantile_cont(residual, 0.95) - quantile_cont(residual, 0.05) as swing
from (select *, log_loss - intercept - x * slope as residual from points inner join trends using (run_id, scale))
group by run_id, scale
having swing >= getvariable('periodic_loss.min_swing')
