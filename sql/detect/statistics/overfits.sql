-- One row per run whose validation loss has risen from its best while training loss has not.
-- Losses are on the log scale.
-- key: run_id
-- needs: worsened_runs
-- columns: run_id run_key, step bigint, last_step bigint, before double, after double, training_before double,
-- columns: training_after double, worse bigint
with losses_since_shift as (
    select
        validation_points.*,
        settled_step,
        arg_min(step, (log_loss, step)) over (partition by run_id) as best_step,
        log_loss - min(log_loss) over (partition by run_id order by point) as rise,
        max(point) over (partition by run_id) - point as age
    from validation_points
    semi join worsened_runs using (run_id)
    left join last_shifts using (run_id)
    where (step <= settled_step) is not true
),

rises as (
    select
        run_id,
        any_value(best_step) as step,
        max(step) as last_step,
        any_value(per_token) as per_token,
        min(log_loss) as before,
        arg_max(log_loss, point) as after,
        count(*) filter (step > best_step) as worse,
        median(rise) filter (age < 3 and step > best_step) as recent_rise,
        coalesce(max(rise) filter (step between best_step / 2 and best_step), 0) as earlier_rise,
        -- After a shift, a rise may be the rest of that shift.
        any_value(settled_step) is not null
        and (min(step) = any_value(best_step) or after - before < getvariable('overfitting.large_rise')) as unsettled
    from losses_since_shift
    group by run_id
),

-- A rise in one jump is a shift.
jumps as (
    select run_id, sum(size) as jumped
    from rises
    inner join loss_moves as moves using (run_id)
    where moved and size > 0 and curve = 'validation' and moves.step >= rises.step
    group by run_id
),

rises_with_training as (
    select
        rises.*,
        coalesce(arg_max(log_loss, level) filter (first_step <= step), arg_min(log_loss, level)) as training_before,
        median(log_loss) filter (levels.last_step >= rises.last_step - (rises.last_step - step) / 4)
            as training_after
    from rises
    inner join loss_levels as levels using (run_id)
    group by all
)

select run_id, step, last_step, before, after, training_before, training_after, worse
from rises_with_training
inner join worsened_runs using (run_id)
left join jumps using (run_id)
anti join divergences using (run_id)
where
    (
        least(after - before - coalesce(jumped, 0), 1.5 * recent_rise) >= getvariable('overfitting.min_rise')
        -- Each validation short of the usual number asks for one more large rise.
        and worse >= 1
        and after - before
        >= getvariable('overfitting.large_rise') * (getvariable('overfitting.min_validations') - worse)
        -- A curve that has come back from a rise half as large may do so again.
        and after - before >= 2 * earlier_rise and not unsettled
        and training_after - training_before < if(token_loss < guess_loss, 1, -1) * getvariable('overfitting.min_rise')
    )
    -- The training set is known by heart, and the validation set no better than by guessing.
    or (
        plain_loss(if(worse = 0, training_before, training_after))
        < plain_loss(after) * getvariable('overfitting.memorised_share')
        and plain_loss(after) >= guess_loss and per_token
    )
