-- One row per run whose loss is no longer a number, or has left its best and stayed away. `step` is the onset.
-- A rise that a restart or a change explains is a loss shift, unless it undoes all that was learned.
with broken as (
    select run_id, min(step) as step
    from steps
    inner join (select run_id, max(step) filter (isfinite(loss) and not superseded) as last_finite from steps group by run_id) using (run_id)
    where not isfinite(loss) and not superseded and step > coalesce(last_finite, -1)
    group by run_id
),

-- The loss is judged from the last explained rise on, once it has had time to settle.
explained as (
    select run_id, max(step) as step, arg_max(before, step) as before, bool_or(redefined or likely_cause = 'data') as new_scale
    from (
        select run_id, step, training.before, redefined, likely_cause
        from loss_moves
        where expected and training.after > training.before
    )
    group by run_id
),

courses as (
    select
        levels.*,
        first_value(log_loss) over (partition by run_id order by level) as initial,
        arg_max(log_loss, level) over (partition by run_id) as final,
        max(log_loss) over (partition by run_id order by level rows 1 preceding) as held,
        explained.step as explained_step,
        explained.before as explained_before,
        new_scale
    from loss_levels as levels
    left join explained using (run_id)
),

judged as (
    select
        *,
        min(held) over (partition by run_id order by level) as best,
        log_loss - best >= getvariable('divergence.min_rise') as away,
        log_loss - best < getvariable('divergence.min_rise') / 2 as near_best
    from courses
    where explained_step is null or first_step > explained_step
        or (final >= initial - 0.1 and final - explained_before >= ln(2) and new_scale is not true)
),

stretches as (
    select *, count(*) filter (near_best) over (partition by run_id order by level) as stretch from judged
),

excursions as (
    select
        run_id,
        min(first_step) filter (away) as step,
        max(last_step) filter (near_best) as good_step,
        min(best) as before,
        arg_max(log_loss, level) as after,
        count(*) filter (away) as levels_away,
        max(level) as last_level,
        max(log_loss) - min(best) as height
    from stretches
    group by run_id, stretch
    -- A curve that has swung as far for as long, and has come back, will come back again.
    qualify
        stretch = max(stretch) over (partition by run_id)
        and levels_away >= 3
        and after - before >= getvariable('divergence.min_rise')
        and count(*) filter (levels_away > 0) over (partition by run_id) <= greatest(levels_away / 2, 2)
),

-- Validation loss that is as good as ever shows that the data got harder, and not the model worse.
risen as (
    select excursions.run_id, excursions.step, good_step, before, after
    from excursions
    left join validation_points using (run_id)
    group by all
    having (
        max(validation_points.step) > excursions.step and min(validation_points.step) < excursions.step
        and arg_max(log_loss, point) - min(log_loss) < getvariable('divergence.min_rise') / 3
    ) is not true
)

select
    run_id,
    least(broken.step, risen.step) as step,
    coalesce(good_step, broken.step - 1) as good_step,
    broken.step as broken_step,
    before,
    after
from broken
full join risen using (run_id)
