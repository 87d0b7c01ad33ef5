-- Training or validation loss moves off its trend and stays there for a while. Shifts with one cause are one finding,
-- and repeated switches of the batch or the learning rate are evidence together, even where each alone is weak.
-- severity: warning if the loss rose or keeps reversing; info if it fell, soon came back from a small rise, or if only
-- its definition changed.
with candidates as (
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
    left join (select run_id, step, update_size from change_points) using (run_id, step)
    left join divergences using (run_id)
    left join periods using (run_id)
    where
        (moves.settled_step >= divergences.good_step and (moves.step > divergences.end_step) is not true) is not true
        and (expected or novel)
        and (expected or (abs(moves.size) < 2 * periods.size) is not true)
),

pooled as (
    select
        *,
        count(*) over same as switches,
        sum(turn * least(greatest(z, -4), 4)) over same / sqrt(switches) as pooled_z,
        switches >= 2 and abs(pooled_z) >= getvariable('loss_shift.min_z')
        and abs(avg(turn * size) over same) >= getvariable('loss_shift.min_size') / 2
        and turn * z * sign(pooled_z) >= 1 as agrees
    from candidates
    window same as (partition by run_id, incident)
),

incidents as (
    select
        run_id,
        incident,
        list(step order by step) as steps,
        arg_min(pooled, step) as first,
        max(switches) as switches,
        median(abs(size)) as usual_size,
        bool_or(size > 0) as rose,
        bool_or(size > 0 and if(
            expected,
            lasting > 0 or size >= 2 * getvariable('loss_shift.min_size'),
            lasting >= getvariable('loss_shift.min_unprompted_size') or size >= getvariable('changes.large_size')
        )) as stayed_up,
        bool_or(size > 0) and bool_or(size < 0) as reverses,
        abs(avg(sign(size) * turn)) >= 0.8 and count(distinct turn) = 2 as follows,
        list_sort(list_distinct(flatten(list(aligned_with)))) as aligned_with,
        arg_min(step, step) filter (size > 0) as first_rise
    from pooled
    where moved or agrees
    group by run_id, incident
),

-- The first step from which the curve is back at its old level.
recoveries as (
    select run_id, incident, min(levels.step) filter (log_loss <= first.before) as end_step
    from incidents
    inner join (
        select run_id, 'training' as curve, last_step as step, first_step, log_loss from loss_levels
        union all
        select run_id, 'validation', step, step, log_loss from validation_points
    ) as levels using (run_id)
    where len(steps) = 1 and rose and levels.curve = first.curve and levels.first_step > first.shown_at
    group by run_id, incident
)

select
    run_id,
    incident,
    if((stayed_up or reverses) and not first.redefined, 'warning', 'info') as severity,
    steps[1] as step,
    end_step,
    steps,
    first.shown_at,
    if(first.curve = 'training', 'loss', 'validation_loss') as metric,
    plain_loss(first.before) as before,
    plain_loss(first.after) as after,
    aligned_with,
    first.likely_cause,
    concat(
        if(first.curve = 'training', 'Training', 'Validation'), ' loss ', if(first.size > 0, 'rises ', 'falls '),
        if(
            follows,
            format('about {} off its trend', percent(usual_size)),
            format('{} ({} -> {})', relative(before, after), figure(before), figure(after))
        ),
        case
            when follows then format(
                ' each time {} goes {} -> {}, and {} when it is set back ({} of {} switches: {}).',
                first.lead.name, first.lead.old, first.lead.new, if(first.size > 0, 'falls', 'rises'),
                len(steps), switches, step_list(steps)
            )
            when len(steps) > 1 then format(
                ' at step {}, and {} at {}.', step, if(reverses, 'shifts up and down', 'again'), step_list(steps[2:])
            )
            else format(' at step {}{}.', step, case
                when end_step is not null then format(' and is back by step {}', end_step)
                when recoveries.run_id is not null then ' and has not come back'
                else ''
            end)
        end,
        if(first.curve = 'validation' and first.training is not null, format(
            ' Training loss goes {} -> {}.', loss_figure(first.training.before), loss_figure(first.training.after)
        ), null),
        if(first.curve = 'training' and first.validation is not null, format(
            ' Validation loss goes {} -> {}.', loss_figure(first.validation.before), loss_figure(first.validation.after)
        ), null),
        case
            when first.described is not null then concat(
                if(first.restarted, ' Changed at that restart: ', ' Changed there: '),
                array_to_string(first.described[:5], '; '),
                if(len(first.described) > 5, format(' and {} more', len(first.described) - 5), null), '.'
            )
            when first.restarted then ' The run was restarted there, and the log shows no other change.'
            when not first.at_epoch then ' The log shows no change there.'
        end,
        case
            when first.at_epoch then ' A new pass over the data begins there.'
            when first.redefined then ' The loss is measured differently from there on.'
            when first.inferred then ' Only one of the two losses rose for good, which points at other training data.'
            when first.likely_cause = 'data' and first.restarted
                then ' The training data changed, which is the likely cause.'
            when len(first.suspects) > 1 and first.likely_cause is null
                then ' The log cannot tell which of these did it.'
        end
    ) as summary,
    case
        when first.redefined then 'Do not compare the loss across this step.'
        when not rose then null
        when first.likely_cause = 'batch' then concat(
            case first.larger_is_worse
                when true then 'Loss is lower with the smaller update. Use that, or tune <learning_rate> anew. '
                when false
                    then 'Loss is lower with the larger update. Use that, or lower <learning_rate> for the smaller. '
            end,
            case toolkit
                when 'marian'
                    then 'An update is set by <batch_words>, or under <batch_fit> by <workspace> and <accumulation>.'
                when 'opennmt-tf' then 'An update is set by <batch_size>, <batch_unit> and <effective_batch> together.'
                else 'An update keeps its size if <batch_size> x <accumulation> stays the same.'
            end
        )
        when first.likely_cause = 'learning_rate'
            then 'Go back to the checkpoint before the shift, and change <learning_rate> less or not at all.'
        when first.likely_cause = 'data' and first.validation.after < first.validation.before
            then 'Validation improved, so the new data is harder, not worse. Do not compare training loss across it.'
        when first.likely_cause = 'data'
            then 'Check the files under <train_data>, and judge the new data by validation.'
        when first.likely_cause = 'optimizer'
            then 'Unless this was meant, resume from the checkpoint before with the optimizer''s state and settings.'
        when first.likely_cause = 'epoch' then 'The data may be in a fixed order. Shuffle the corpus.'
        when len(first.suspects) > 0 and first.restarted
            then 'Go back to the checkpoint before the shift, and make one change at a time.'
        when first.restarted
            then 'Check that the restart loaded the checkpoint, optimizer state and data that you meant.'
        else 'Look at the data read around this step. If it is sound, lower <learning_rate> or set <clip_norm>.'
    end as advice
from incidents
inner join (select run_id, toolkit from runs) using (run_id)
left join recoveries using (run_id, incident)
