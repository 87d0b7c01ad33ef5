-- One row per curve (training or validation) and step worth a test, comparing the loss after the step with its course
-- before. A level between "stayed where it was" and "kept its slope" is no move. `size` is the excess over that range
-- on the log scale and `z` its standard errors, either of the whole window or of its start, whichever is clearer.
with validation_jumps as (
    select run_id, step, lead(log_loss) over own - log_loss as move, lead(step) over own as next_step
    from validation_points
    window own as (partition by run_id order by point)
),

lone_validation_jumps as (
    select run_id, step, next_step
    from validation_jumps
    window around as (partition by run_id order by step rows between 3 preceding and 2 following exclude current row)
    qualify
        abs(move) >= getvariable('loss_shift.min_unprompted_size')
        and abs(move) >= getvariable('curves.screen_ratio') * max(abs(move)) over around
        and count(move) over around = 5
),

-- A loop that gives each launch another file changes the data all the time, which leaves nothing to compare.
known as (
    select
        run_id,
        step,
        weight = 2 and not (suspects = ['data'] and count(*) filter (suspects = ['data']) over (partition by run_id) >= 8)
        or redefines_training or redefines_validation as bounds
    from change_points
),

places as (
    select run_id, step, bool_or(bounds) as bounds, bool_or(prompted) as prompted, bool_or(novel) as novel
    from (
        select *, true as prompted, false as novel from known
        union all
        select run_id, step, false, false, novel from curve_jumps where signal = 'loss'
        union all
        select run_id, next_step - 1, false, false, true from lone_validation_jumps
    )
    group by run_id, step
),

bounded as (
    select
        * exclude (bounds),
        coalesce(max(step) filter (bounds) over (own rows between unbounded preceding and 1 preceding), -1) as since,
        min(step) filter (bounds) over (own rows between 1 following and unbounded following) as until
    from places
    window own as (partition by run_id order by step)
),

curves as not materialized (
    select run_id, 'training' as curve, point, step, log_loss from curve_points
    union all
    select run_id, 'validation', point, step, log_loss from validation_points
),

-- The first point after each place. Blocks narrow the search, so that the long curve need not be sorted again.
starts as (
    select bounded.*, 'training' as curve, 5 * block as near, getvariable('loss_shift.window_lines') + 5 as reach
    from bounded
    asof inner join curve_blocks on bounded.run_id = curve_blocks.run_id and bounded.step < curve_blocks.last_step
    union all
    select bounded.*, 'validation', point, 12
    from bounded
    asof inner join validation_points on bounded.run_id = validation_points.run_id and bounded.step < validation_points.step
),

nearby as (
    select
        starts.* exclude (near, reach, point),
        curves.step as line_step,
        point,
        log_loss as y,
        curves.step > starts.step as is_after,
        point - min(point) filter (is_after) over place as x,
        y - lag(y) over (place order by point) as move,
        if(curve = 'training', getvariable('loss_shift.window_lines'), getvariable('loss_shift.window_validations')) as width,
        x between -width and -1 as in_before,
        x between 0 and width - 1 - (curve = 'validation')::integer as in_after,
        x between 0 and width // 7 as in_start
    from (select *, unnest(range(near - reach, near + reach))::integer as point from starts) as starts
    inner join curves using (run_id, curve, point)
    where curves.step > since and (curves.step > until) is not true and log_loss is not null
    window place as (partition by run_id, starts.step, curve)
),

windows as (
    select
        run_id,
        step,
        curve,
        prompted,
        novel,
        min(point) filter (is_after) as point,
        min(line_step) filter (is_after) as shown_at,
        max(line_step) filter (in_after) as settled_step,
        count(*) filter (in_before) as n_before,
        count(*) filter (in_after) as n_after,
        count(*) filter (in_start) as n_start,
        coalesce(finite(regr_slope(y, x) filter (in_before)), 0) as slope,
        avg(y) filter (in_before) + slope * (n_before - 1) / 2 as fitted,
        var_samp(y) filter (in_before) as spread,
        avg(y) filter (x between -1 - width // 7 and -1) as latest,
        max(move) filter (x = -1) as latest_move,
        var_samp(move) filter (in_before) / 2 as jitter,
        avg(greatest(move, 0) ** 2) filter (x < 0 and move is not null) as rises,
        var_samp(move) filter (in_after and x > 0) / 2 as jitter_after,
        avg(y) filter (in_after) as mean_after,
        median(y) filter (in_after) as median_after,
        median(y) filter (in_start) as start
    from nearby
    group by run_id, step, curve, prompted, novel
    having
        n_before > 0 and n_after > 0
        -- Across a hole in the log, anything can have happened.
        and (shown_at - max(line_step) filter (in_before) > 20 * (step - min(line_step) filter (in_before)) / (n_before - 1)
            and n_before > 1 and curve = 'training') is not true
),

courses as (
    select
        *,
        curve = 'training' as training,
        if(training, greatest(fitted, least(latest, fitted + sqrt(jitter))), latest) as level,
        greatest(if(n_before > 2, (spread - slope ** 2 * n_before * (n_before + 1) / 12) * (n_before - 1) / (n_before - 2), 0), 0) as residual,
        -- Residuals that wander are fewer independent values than they seem. A falling validation curve is as noisy as its rises.
        if(
            training,
            greatest(residual * least(greatest(2 * residual / positive(jitter) - 1, 1), n_before / 4), if(n_before < 5, jitter_after, 0)),
            coalesce(rises, 0)
        ) as noise,
        greatest(noise, getvariable('curves.min_noise') ** 2) as variance,
        if(training, greatest(jitter_after, jitter, variance / 4), variance) as variance_after,
        variance * if(training, least(4 / n_before, 1), 1) as level_variance,
        -- With one point before, nothing says how fast the loss was falling.
        least(if(n_before = 1, -1, if(training, slope, least(latest_move, slope / 2))), 0) as fall,
        greatest(if(training, slope - 2 * sqrt(12 * variance / n_before ** 3), greatest(latest_move / 2, slope)), 0) as climb,
        -- One wild line may carry the mean, but only so far beyond the median.
        if(training, list_median([mean_after, median_after, 2 * median_after - level]), mean_after) as typical_after,
        beyond(typical_after, level + fall * (n_after + 1) / 2, level + climb * (n_after + 1) / 2) as lasting,
        beyond(start, level + fall * (n_start + 1) / 2, level + climb * (n_start + 1) / 2) as sudden,
        lasting / sqrt(level_variance + variance_after / n_after) as lasting_z,
        sudden / sqrt(level_variance + if(training, 1.5, 1) * variance_after / n_start) as sudden_z,
        -- The start of a window is one more try at significance, and has to be clearer.
        0.8 * abs(sudden_z) > abs(lasting_z) and (n_start >= 3 or not training) as at_start
    from windows
)

select
    run_id,
    step,
    curve,
    prompted,
    novel,
    point,
    shown_at,
    settled_step,
    n_before,
    n_after,
    level as before,
    if(at_start, start, mean_after) as after,
    if(at_start, sudden, lasting) as size,
    if(at_start, 0.8 * sudden_z, lasting_z) as z,
    lasting,
    sudden
from courses
