-- One row per tested step and curve (training or validation), with statistics of the log loss on both sides of it.
-- x counts points from the first one after the step. `start` and `latest` are the few points next to the step.
-- key: run_id, step, curve
-- needs: tested_steps
-- columns: run_id run_key
with starts as (
    -- Blocks narrow the search for the step, so that the long curve need not be sorted again.
    select
        tested_steps.*,
        'training' as curve,
        block_lines() * block as near,
        getvariable('loss_shift.window_lines') as width
    from tested_steps
    asof inner join (from curve_blocks semi join tested_steps using (run_id)) as blocks
        on tested_steps.run_id = blocks.run_id and step < last_step
    where in_training
    union all
    select tested_steps.*, 'validation', point, getvariable('loss_shift.window_validations')
    from tested_steps
    asof inner join (from validation_points semi join tested_steps using (run_id)) as scores
        on tested_steps.run_id = scores.run_id and tested_steps.step < scores.step
),

-- The lines carry only a number for their window, which makes them much cheaper to sort.
windows as materialized (
    select *, (row_number() over ())::integer as window_id from starts
),

window_points as (
    -- Eight more validations than the window holds measure the noise.
    select
        window_id, run_id, step, since, until, curve,
        unnest(range(near - width - if(curve = 'training', 1, 8), near + width + block_lines()))::integer as point
    from windows
),

lines as (
    select window_id, point, window_points.step, since, until, curve_points.step as line_step, log_loss as y
    from window_points
    inner join curve_points using (run_id, point)
    where curve = 'training'
    union all
    select window_id, point, window_points.step, since, until, validation_points.step, log_loss
    from window_points
    inner join validation_points using (run_id, point)
    where curve = 'validation'
),

numbered_lines as (
    select
        window_id,
        point,
        line_step,
        y,
        point - min(later_point) over (place rows between unbounded preceding and unbounded following) as x,
        y - lag(y) over place as move,
        -- The first moves after an earlier change belong to that change, and say nothing of noise or drift.
        row_number() over place - 1 as age
    from (select *, if(line_step > step, point, null) as later_point from lines)
    where line_step > since and (line_step > until) is not true and y is not null
    window place as (partition by window_id order by point)
),

sided_lines as (
    select
        *,
        x between -width and -1 as is_before,
        x between 0 and last_x as is_after,
        x between -lines_next_to_step(width) and lines_next_to_step(width) - 1 as is_next
    from numbered_lines
    inner join (
        select window_id, width, since < 0 as is_first, width - if(curve = 'training', 1, 2) as last_x from windows
    ) using (window_id)
),

-- With this many aggregates, `if` is quicker than `filter`.
statistics as (
    select
        window_id,
        min(if(is_after, point, null)) as point,
        max(if(is_before, line_step, null)) as last_before,
        min(if(is_after, line_step, null)) as shown_at,
        max(if(is_after, line_step, null)) as settled_step,
        count(if(is_before, y, null)) as n_before,
        count(if(is_after, y, null)) as n_after,
        count(if(is_after and is_next, y, null)) as n_start,
        coalesce(finite(regr_slope(if(is_before, y, null), x)), 0) as slope,
        avg(if(is_before, y, null)) as mean_before,
        var_samp(if(is_before, y, null)) as spread,
        var_samp(if(is_before and x >= -width // 3, y, null)) as recent_spread,
        var_samp(if(is_before, move, null)) / 2 as jitter,
        avg(if(x < 0 and (is_first or age > 2) and move is not null, greatest(move, 0) ** 2, null)) as rises,
        avg(if(is_before and is_next, y, null)) as latest,
        avg(if(is_before and x > -width and (is_first or age > 1), move, null)) as drift,
        max(if(x = -1, move, null)) as latest_move,
        median(if(is_after and is_next, y, null)) as start,
        avg(if(is_after, y, null)) as mean_after,
        median(if(is_after, y, null)) as median_after,
        avg(if(is_after and x > 0, move, null)) as move_after,
        var_samp(if(is_after and x > 0, move, null)) / 2 as jitter_after
    from sided_lines
    group by window_id
)

select run_id, step, curve, novel, in_training, statistics.* exclude (window_id, last_before)
from statistics
inner join windows using (window_id)
where
    n_before > 0 and n_after > 0
    -- Across a hole in the log, anything can have happened.
    and (
        curve = 'training'
        and shown_at - last_before > getvariable('loss_shift.max_gap') * (settled_step - shown_at) / (n_after - 1)
    ) is not true
