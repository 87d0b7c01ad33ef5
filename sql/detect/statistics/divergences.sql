-- One row per run whose loss is no longer a number, or has left its best and stayed away. `step` is the onset, and
-- `end_step` is set if the loss came back in the end. A rise that a restart or a change explains is a loss shift,
-- unless it undoes all that was learned.
-- key: run_id
with last_numbers as (
    select run_id, coalesce(max(step) filter (isfinite(loss)), 0) as last_finite
    from steps
    where not superseded
    group by run_id
),

nan_tails as (
    select run_id, min(step) as step, any_value(last_finite) as good_step
    from steps
    inner join last_numbers using (run_id)
    where not isfinite(loss) and not superseded and step > last_finite
    group by run_id
),

-- Most curves never rise far above their best so far.
rising_runs as (
    select run_id
    from loss_levels
    qualify log_loss - min(log_loss) over (partition by run_id order by level) >= getvariable('divergence.min_rise')
),

-- `held` is the higher of two levels in a row, so that one lucky level does not count as the best.
levels_since_shift as (
    select
        loss_levels.*,
        max(log_loss) over (partition by run_id order by level rows 1 preceding) as held,
        abs(log_loss - lag(log_loss) over (partition by run_id order by level)) as move,
        first_value(log_loss) over whole as initial,
        last_value(log_loss) over whole as final
    from loss_levels
    semi join rising_runs using (run_id)
    left join last_shifts using (run_id)
    window whole as (partition by run_id order by level rows between unbounded preceding and unbounded following)
    qualify
        (first_step <= settled_step) is not true
        or (
            final >= initial - getvariable('divergence.min_rise') and final - training_before >= ln(2)
            and rescaled is not true
        )
),

levels_against_best as (
    select
        *,
        min(held) over (partition by run_id order by level) as best,
        median(move) over (partition by run_id) as usual_move,
        log_loss - best >= getvariable('divergence.min_rise') as away,
        log_loss - best < getvariable('divergence.min_rise') / 2 as near_best
    from levels_since_shift
),

stretches as (
    select *, count(*) filter (near_best) over (partition by run_id order by level) as stretch from levels_against_best
),

excursions as (
    select
        run_id,
        min(first_step) filter (away) as step,
        max(last_step) as end_step,
        max(last_step) filter (near_best) as good_step,
        min(best) as before,
        max(log_loss) as peak,
        arg_max(log_loss, level) as after,
        count(*) filter (away) as levels_away,
        levels_away / sum(count(*)) over (partition by run_id) as share,
        count(*) filter (levels_away > 0) over (partition by run_id) as excursions,
        stretch = max(stretch) over (partition by run_id)
        and after - before >= getvariable('divergence.min_rise') as lasts
    from stretches
    group by run_id, stretch
    qualify
        (
            levels_away >= getvariable('divergence.min_levels')
            or (levels_away > 0 and after - before >= ln(2) and after >= any_value(initial))
        )
        and peak - before >= getvariable('divergence.min_ratio') * any_value(usual_move)
        and plain_loss(peak) - plain_loss(before) >= getvariable('divergence.min_nats')
),

-- Validation loss that is as good as ever shows that the data got harder, and not the model worse.
validated_excursions as (
    select
        excursions.*,
        coalesce(
            median(log_loss) filter (scores.step >= excursions.step)
            - min(log_loss) filter (scores.step < excursions.step),
            if(arg_max(log_loss, point) - min(log_loss) >= getvariable('divergence.min_rise'), 1, null)
        ) >= getvariable('divergence.min_rise') / 3 as validation_rose
    from excursions
    left join validation_points as scores on excursions.run_id = scores.run_id and scores.step <= excursions.end_step
    group by all
),

-- An excursion that is still going on is no divergence if the curve has often come back from others.
rises as (
    select
        run_id,
        min(step) as step,
        if(bool_or(lasts), null, max(end_step)) as end_step,
        min(good_step) as good_step,
        arg_min(before, step) as before,
        coalesce(max(after) filter (lasts), max(peak)) as after
    from validated_excursions
    where
        -- A few single lines are too noisy to show a small rise, so a run that goes on is given time.
        (peak - before >= getvariable('changes.large_size') or run_id not in (
            select run_id from runs inner join curve_blocks using (run_id)
            where status = 'running'
            group by run_id
            having sum(points) < min_lines_for_levels()
        ))
        and if(
            lasts,
            validation_rose is not false and excursions <= greatest(levels_away / 2, 2),
            validation_rose and share >= getvariable('divergence.min_share')
            and run_id not in (select run_id from periods)
        )
    group by run_id
),

-- A loss that explodes within the first level leaves no good level behind, only good points.
explosions as (
    select
        run_id,
        min(log_loss) as before,
        arg_min(step, log_loss) as good_step,
        min(step) filter (log_loss > lowest + ln(2)) as step
    from (
        select curve_points.*, min(log_loss) over (partition by run_id order by point) as lowest
        from curve_points
        inner join rises using (run_id)
        where curve_points.step <= rises.step
        qualify rises.before - arg_min(log_loss, point) over (partition by run_id) >= ln(10)
    )
    group by run_id
)

select
    run_id,
    least(nan_tails.step, rises.step, explosions.step) as step,
    if(nan_tails.step is null, end_step, null) as end_step,
    least(rises.good_step, nan_tails.good_step, explosions.good_step) as good_step,
    nan_tails.step as broken_step,
    least(rises.before, explosions.before) as before,
    after
from nan_tails
full join rises using (run_id)
left join explosions using (run_id)
