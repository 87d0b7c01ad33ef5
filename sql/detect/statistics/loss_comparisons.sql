-- One row per tested step and curve, comparing the loss after the step with its course before. A level between
-- "stayed where it was" and "kept its slope" is no move. `lasting` is the excess over that range in the whole window
-- and `sudden` at its start, on the log scale. `size` and its standard errors `z` are those of the clearer of the two.
-- materialized: view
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
        -- Residuals that wander are fewer independent values than they seem, unless the curve has since settled.
        greatest(
            least(residual * least(greatest(2 * residual / positive(jitter) - 1, 1), n_before / 4), 3 * recent_spread),
            if(n_before < 5, jitter_after, 0),
            getvariable('curves.min_noise') ** 2
        ) as variance,
        variance * least(4 / n_before, 1) as level_variance,
        greatest(jitter_after, jitter, variance / 4) as point_variance,
        slope as fall,
        slope - 2 * sqrt(12 * variance / n_before ** 3) as climb,
        -- One wild line may carry the mean, but only so far from the median.
        least(
            greatest(mean_after, median_after - getvariable('loss_shift.min_size')),
            median_after + getvariable('loss_shift.min_size')
        )
            as typical_after
    from fits
),

-- Validation loss has few, exact points. A falling curve is as noisy as its rises.
validation as (
    select
        *,
        latest as level,
        greatest(rises, getvariable('curves.min_noise') ** 2) as variance,
        variance as level_variance,
        variance as point_variance,
        least(latest_move, 0.75 * drift, move_after / 2) as fall,
        greatest(latest_move / 2, slope) as climb,
        mean_after as typical_after
    from loss_windows
    where curve = 'validation'
),

-- With one point before, nothing says how fast the loss was falling.
courses as (
    select * replace (if(n_before = 1, -1, least(fall, 0)) as fall, greatest(climb, 0) as climb)
    from (from training union all by name from validation)
),

excesses as (
    select
        *,
        beyond(typical_after - level, fall * (n_after + 1) / 2, climb * (n_after + 1) / 2) as lasting,
        beyond(start - level, fall * (n_start + 1) / 2, climb * (n_start + 1) / 2) as sudden
    from courses
),

scores as (
    select
        *,
        lasting / sqrt(level_variance + point_variance / n_after) as lasting_z,
        -- The start of a window is a second try at significance, and has to be clearer.
        0.8 * sudden / sqrt(level_variance + point_variance * if(n_start > 1, 1.5 / n_start, 1)) as sudden_z,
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
from scores
