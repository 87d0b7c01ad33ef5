-- One row per run whose `excursions` amount to a divergence. `step` is the onset, and `end_step` is set if the loss
-- came back in the end.
-- key: run_id
-- needs: excursions
-- columns: run_id run_key, step bigint, end_step bigint, good_step bigint, before double, after double
with validated_excursions as (
    -- Validation loss that is as good as ever shows that the data got harder, and not the model worse.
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
            select run_id from runs inner join curve_ranges using (run_id)
            where status = 'running' and points < min_lines_for_levels()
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
    least(rises.step, explosions.step) as step,
    end_step,
    least(rises.good_step, explosions.good_step) as good_step,
    least(rises.before, explosions.before) as before,
    after
from rises
left join explosions using (run_id)
