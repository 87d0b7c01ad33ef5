-- One row per tested step and curve, comparing the loss after the step with its trend before, as docs/loss-shift.md
-- derives. A level between "stayed where it was" and "kept its slope" is no move. `lasting` is the excess over that
-- range in the whole window and `sudden` at its start, on the log scale. `size` and `z` are those of the clearer one.
-- key: run_id, step, curve
-- needs: loss_windows
-- columns: run_id run_key
with fits as (
    select
        *,
        mean_before + slope * (n_before - 1) / 2 as fitted,
        greatest((spread - slope ** 2 * n_before * (n_before + 1) / 12) * (n_before - 1) / nullif(n_before - 2, 0), 0)
            as residual
    from loss_windows
    where curve = 'training'
),

-- Training loss has many noisy points, and a line is fitted to them.
training as (
    select
        * exclude (fitted, residual),
        greatest(fitted, latest - sqrt(jitter / 5)) as level,
        -- Autocorrelated residuals inflate the variance, but not beyond three times that of the latest lines.
        greatest(
            least(residual * least(greatest(2 * residual / positive(jitter) - 1, 1), n_before / 4), 3 * recent_spread),
            if(n_before < 5, jitter_after, 0),
            getvariable('curves.min_noise') ** 2
        ) as variance,
        variance * least(4 / n_before, 1) as level_variance,
        greatest(jitter_after, jitter, variance / 4) as point_variance,
        slope as fall,
        slope - 2 * sqrt(12 * variance / n_before ** 3) as climb,
        -- The mean, held near the median so that one wild line cannot carry it.
        least(
            greatest(mean_after, median_after - getvariable('loss_shift.min_size')),
            median_after + getvariable('loss_shift.min_size')
        ) as typical_after
    from fits
),

-- Validation loss has few, exact points. It should only fall, so its earlier rises measure its noise.
validation as (
    select
        *,
        latest as level,
        greatest(rises, getvariable('curves.min_noise') ** 2) as variance,
        variance as level_variance,
        variance as point_variance,
        least(latest_move, drift_share() * drift, move_after / 2) as fall,
        greatest(latest_move / 2, slope, move_after) as climb,
        mean_after as typical_after
    from loss_windows
    where curve = 'validation'
),

-- With one point before, nothing says how fast the loss was falling.
expected_slopes as (
    select * replace (if(n_before = 1, -1, least(fall, 0)) as fall, greatest(climb, 0) as climb)
    from (from training union all by name from validation)
),

excesses as (
    select
        *,
        beyond(typical_after - level, fall * (n_after + 1) / 2, climb * (n_after + 1) / 2) as lasting,
        beyond(start - level, fall * (n_start + 1) / 2, climb * (n_start + 1) / 2) as sudden
    from expected_slopes
),

z_scores as (
    select
        *,
        lasting / sqrt(level_variance + point_variance / n_after) as lasting_z,
        -- The variance of a median is about 1.5 times that of a mean.
        second_try_weight() * sudden / sqrt(level_variance + point_variance * if(n_start > 1, 1.5 / n_start, 1))
            as sudden_z,
        abs(sudden_z) > abs(lasting_z) and (n_start >= 3 or curve = 'validation') as at_start
    from excesses
)

select
    run_id,
    step,
    curve,
    novel,
    in_training,
    point,
    shown_at,
    settled_step,
    n_before,
    n_after,
    level as before,
    if(at_start, start, mean_after) as after,
    lasting,
    sudden,
    if(at_start, sudden, lasting) as size,
    if(at_start, sudden_z, lasting_z) as z
from z_scores
