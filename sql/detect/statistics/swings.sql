-- One row per run whose training loss has lately gone up and down with a steady period, by the autocorrelation of what
-- is left of it after its trend. The curve is read at several scales, of 1, 5, 25, ... progress lines to a bin, so the
-- period may be anything from two lines to a third of the run. `swing` is from the 5th to the 95th percentile.
-- key: run_id
with edits as (
    select run_id, max(step) as edited_step from loss_moves where moved and edited and restarted group by run_id
),

-- The first third of a run falls too steeply for a trend, and an edit that moved the loss begins a new one.
late_blocks as (
    select run_id, block, last_block, first_step, last_step, loss, loss_reach
    from curve_blocks
    inner join (select run_id, max(block) as last_block from curve_blocks group by run_id) using (run_id)
    left join edits using (run_id)
    where loss is not null and (first_step <= edited_step) is not true and block >= last_block // 3 and last_block >= 6
),

-- A swing shows in the reach of the blocks if it is short, and otherwise in their scatter about a line.
scatters as (
    select
        run_id,
        min(block) filter (block > last_block - max_swing_bins() / block_lines()) as first_block,
        any_value(last_block) as last_block,
        sqrt(greatest(var_pop(loss) * (1 - finite(regr_r2(loss, ln(block)))), 0))
        >= getvariable('periodic_loss.min_swing') / 5 as scattered,
        avg(loss_reach) >= getvariable('periodic_loss.min_swing') / 4 as rough
    from late_blocks
    group by run_id
    having scattered or rough
),

bins as (
    select run_id, 1 as scale, point as bin, step as first_step, step as last_step, log_loss
    from (
        select run_id, unnest(range(block_lines() * first_block, block_lines() * (last_block + 1)))::integer as point
        from scatters
    )
    inner join curve_points using (run_id, point)
    where log_loss is not null
    union all
    select run_id, block_lines() * blocks, (block - last_block) // blocks, min(first_step), max(last_step), avg(loss)
    from (from late_blocks semi join (from scatters where scattered) using (run_id))
    cross join (values (1), (5), (25), (125), (625)) as scales (blocks)
    where last_block >= max_swing_bins() / block_lines() * blocks and block > last_block - max_swing_bins() * blocks
    group by all
),

residuals as (
    select
        *,
        ln(greatest(last_step, 1)) as x,
        finite(log_loss - regr_intercept(log_loss, x) over series - x * regr_slope(log_loss, x) over series) as residual
    from bins
    window series as (partition by run_id, scale)
),

series as (
    select
        run_id,
        scale,
        list(residual order by bin) as residuals,
        count(*) as bins,
        min(first_step) as first_step,
        (max(last_step) - min(last_step)) / (count(*) - 1) as steps_per_bin,
        avg(log_loss) as level,
        quantile_cont(residual, 0.95) - quantile_cont(residual, 0.05) as swing
    from residuals
    where residual is not null
    group by run_id, scale
    having swing >= getvariable('periodic_loss.min_swing')
),

correlations as (
    -- Residuals have a mean of 0, so their cosine is their correlation.
    select
        * exclude (residuals),
        finite(list_cosine_similarity(residuals[:bins - lag], residuals[lag + 1:])) as correlation
    from (select *, unnest(range(1, least(bins * 2 // 3, bins - min_swing_pairs()) + 1)) as lag from series)
),

-- A wandering curve repeats itself twice by chance, so it takes three periods, unless the period is an epoch or half
-- of one, as in a corpus that holds its parts twice.
peaks as (
    select
        correlations.*,
        steps_per_epoch,
        steps_per_epoch / steps_per_bin as epoch_bins,
        round(lag / epoch_bins) as epochs,
        -- An epoch of a few bins may meet their grid again only after several epochs.
        coalesce(
            epochs between 1 and greatest(10 / epoch_bins, 1) and epoch_bins >= 1
            and abs(lag - epochs * epoch_bins) <= 0.6 + 0.05 * lag,
            false
        ) as at_epochs
    from correlations
    left join passes using (run_id)
    window by_lag as (partition by run_id, scale order by lag)
    qualify
        correlation >= greatest(
            getvariable('periodic_loss.min_correlation'), lag(correlation) over by_lag, lead(correlation) over by_lag
        )
        and min(correlation) over by_lag < -0.2
        and (at_epochs or bins >= 3 * lag or (bins >= 2 * lag and abs(2 * lag / epoch_bins - 1) <= 0.05))
)

select
    run_id,
    first_step,
    round(if(at_epochs, steps_per_epoch, lag * steps_per_bin))::bigint as period,
    at_epochs,
    level - swing / 2 as before,
    level + swing / 2 as after
from peaks
qualify row_number() over (partition by run_id order by at_epochs desc, scale, lag) = 1
