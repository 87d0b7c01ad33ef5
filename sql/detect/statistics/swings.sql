-- One row per run whose training loss has lately gone up and down with a steady period, by the autocorrelation of what
-- is left of it after its trend. The period may be anything from two lines to a third of the run.
-- key: run_id
-- needs: swing_series
-- columns: run_id run_key, first_step bigint, period bigint, at_epochs boolean, before double, after double
with correlations as (
    -- Residuals have a mean of 0, so their cosine is their correlation.
    select
        * exclude (residuals),
        finite(list_cosine_similarity(residuals[:bins - lag], residuals[lag + 1:])) as correlation
    from (select *, unnest(range(1, least(bins * 2 // 3, bins - min_swing_pairs()) + 1)) as lag from swing_series)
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
