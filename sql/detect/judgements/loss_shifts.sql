-- One row per run and cause of a shift in its loss, with the `first` move and the steps of all. A shift `follows` a
-- setting if it turns each time that the setting is switched. docs/loss-shift.md gives the tests.
-- key: run_id, incident
-- needs: loss_moves where moved and (expected or novel);
-- needs: loss_moves where edited and restarted group by run_id having count(*) > 1
-- columns: run_id run_key
with candidate_moves as (
    select
        moves.*,
        -- The batch setting tells the way only where the update itself is not measured.
        sign(moves.size * coalesce(update_size, lead.size)) > 0 as larger_is_worse,
        -- Which way the setting was turned. Only for such a switch are a rise and a fall the same incident.
        if(likely_cause in ('batch', 'learning_rate') and restarted and edited, sign(lead.size), null) as turn,
        concat_ws(
            ' ', array_to_string(suspects, '+'),
            if(restarted, 'restart', null), if(redefined, 'redefined', null),
            if(turn is null, sign(moves.size), null)
        ) as incident
    from loss_moves as moves
    left join (select run_id, step, attempt, update_size from change_points) using (run_id, step)
    left join divergences using (run_id)
    left join periods using (run_id)
    left join (
        select run_id, learning.last_step as last_line, runs.attempts
        from learning
        inner join runs using (run_id)
        where status = 'running'
    ) using (run_id)
    where
        -- A move that leads into a divergence, or is no larger than the curve's periodic ones, is part of that.
        (moves.settled_step >= divergences.good_step and (moves.step > divergences.end_step) is not true) is not true
        and (expected or novel)
        -- Scores can be ahead of the progress lines, which have yet to show all that changed.
        and (moves.step >= last_line and attempt = attempts) is not true
        and (edited or (abs(moves.size) < if(expected, 1.5, 2) * periods.size) is not true)
),

pooled_moves as (
    select
        *,
        count(*) over same as switches,
        sum(turn * least(greatest(z, -max_pooled_z()), max_pooled_z())) over same as summed_z,
        avg(turn * size) over same as pooled_size
    from candidate_moves
    window same as (partition by run_id, incident)
),

shifts_by_cause as (
    select
        run_id,
        incident,
        list(step order by step) as steps,
        arg_min(pooled_moves, step) as first,
        max(switches) as switches,
        median(abs(size)) as usual_size,
        bool_or(size > 0) as rose,
        bool_or(size > 0 and if(
            expected,
            lasting > 0 or size >= 2 * getvariable('loss_shift.min_size'),
            lasting >= getvariable('loss_shift.min_unprompted_size') or size >= getvariable('changes.large_size')
        )) as stayed_up,
        bool_or(size > 0) and bool_or(size < 0) as reverses,
        abs(avg(sign(size) * turn)) >= 0.8 and len(list_distinct(list(turn))) = 2 as follows,
        list_sort(list_distinct(flatten(list(aligned_with)))) as aligned_with
    from pooled_moves
    where moved or (
        switches >= 2 and abs(summed_z / sqrt(switches)) >= getvariable('loss_shift.min_z')
        and abs(pooled_size) >= getvariable('loss_shift.min_size') / 2 and turn * z * sign(summed_z) >= 1
    )
    group by run_id, incident
),

-- The first step from which the curve is back at its old level.
recoveries as (
    select run_id, incident, min(levels.step) filter (log_loss <= first.before) as end_step
    from shifts_by_cause
    inner join (
        select run_id, 'training' as curve, last_step as step, first_step, log_loss from loss_levels
        union all
        select run_id, 'validation', step, step, log_loss from validation_points
    ) as levels using (run_id)
    where len(steps) = 1 and rose and levels.curve = first.curve and levels.first_step > first.shown_at
    group by run_id, incident
)

select
    shifts_by_cause.*,
    if((stayed_up or reverses) and not first.redefined, 'warning', 'info') as severity,
    end_step,
    recoveries.run_id is not null as seen_since
from shifts_by_cause
left join recoveries using (run_id, incident)
