-- One row per run whose validation loss has risen from its best while training loss fell. Losses are on the log scale.
with scores as (
    select
        validation_points.*,
        arg_min(step, (log_loss, step)) over (partition by run_id) as best_step,
        log_loss - min(log_loss) over (partition by run_id order by point) as rise,
        max(point) over (partition by run_id) - point as age
    from validation_points
    left join fresh_courses using (run_id)
    where (step <= settled_step) is not true
),

courses as (
    select
        run_id,
        any_value(best_step) as step,
        max(step) as last_step,
        min(log_loss) as before,
        arg_max(log_loss, point) as after,
        count(*) filter (step > best_step) as worse,
        median(rise) filter (age < 3 and step > best_step) as recent_rise,
        coalesce(max(rise) filter (step < best_step), 0) as earlier_rise
    from scores
    group by run_id
),

trained as (
    select
        courses.*,
        coalesce(arg_max(log_loss, level) filter (first_step <= step), arg_min(log_loss, level)) as training_before,
        median(log_loss) filter (levels.last_step >= courses.last_step - (courses.last_step - step) / 4) as training_after
    from courses
    inner join loss_levels as levels using (run_id)
    group by all
)

select run_id, step, last_step, before, after, training_before, training_after, worse
from trained
inner join (select run_id, guess_loss from learning where not guessing) using (run_id)
anti join divergences using (run_id)
where
    (
        least(after - before, 1.5 * recent_rise) >= getvariable('overfitting.min_rise')
        and (worse >= 3 or (worse >= 1 and after - before >= getvariable('overfitting.large_rise') * (3 - worse)))
        -- The curve has been back from a swing half as large.
        and after - before >= least(2 * earlier_rise, 2 * getvariable('overfitting.large_rise'))
        and (training_before - training_after >= getvariable('overfitting.min_rise') / 2 or plain_loss(training_after) < 0.1)
    )
    -- The training set is known by heart, and the validation set no better than by guessing.
    or (plain_loss(training_after) < 0.1 and plain_loss(after) >= guess_loss and run_id in (select run_id from runs where loss_unit = 'token'))
