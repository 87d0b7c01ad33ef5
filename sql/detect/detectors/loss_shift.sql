-- Training or validation loss moves off its trend and stays there for a while. Shifts with one cause are one finding,
-- and repeated switches of the batch or the learning rate are evidence together, even where each alone is weak.
-- severity: warning if the loss rose or keeps reversing; info if it fell, soon came back from a small rise, or if only
-- its definition changed.
-- needs: loss_shifts
with oldest_checkpoints as (
    select run_id, min(step) filter (usable) as oldest_kept, min(step) as oldest_saved from checkpoints group by run_id
),

shifts as (
    select
        *,
        figure(before) as old_loss,
        figure(after) as new_loss,
        if(first.curve = 'training', first.validation, first.training) as other_curve,
        oldest_saved <= first.step and (oldest_kept <= first.step) is not true as is_gone
    from (select *, plain_loss(first.before) as before, plain_loss(first.after) as after from loss_shifts)
    left join oldest_checkpoints using (run_id)
)

select
    run_id,
    incident,
    severity,
    steps[1] as step,
    end_step,
    steps,
    first.shown_at,
    if(first.curve = 'training', 'loss', 'validation_loss') as metric,
    before,
    after,
    aligned_with,
    first.likely_cause,
    concat(
        if(first.curve = 'training', 'Training', 'Validation'), ' loss ', if(first.size > 0, 'rises ', 'falls '),
        if(
            follows,
            format('about {} off its trend', percent(usual_size)),
            format('{} ({} -> {})', relative(before, after), old_loss, new_loss)
        ),
        case
            when follows then format(
                ' each time {} goes {} -> {}, and {} when it is set back ({} of {} switches: {}).'
                || ' The first time it went {} -> {}, trend included.',
                first.lead.name, first.lead.old, first.lead.new, if(first.size > 0, 'falls', 'rises'),
                len(steps), switches, step_list(steps), old_loss, new_loss
            )
            when len(steps) > 1 then format(
                ' at step {}, and {} at {}.', step, if(reverses, 'shifts up and down', 'again'), step_list(steps[2:])
            )
            else format(' at step {}{}.', step, case
                when end_step is not null then format(' and is back by step {}', end_step)
                when seen_since then ' and has not come back'
                else ''
            end)
        end,
        format(
            ' {} loss goes {} -> {}.', if(first.curve = 'training', 'Validation', 'Training'),
            loss_figure(other_curve.before), loss_figure(other_curve.after)
        ),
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
        when not rose or run_id in (select run_id from useless_models) then null
        when first.likely_cause = 'batch' then concat(
            case first.larger_is_worse
                when true then 'Loss is lower with the smaller update. '
                    || 'Train with that size, or keep the larger and tune <learning_rate> anew. '
                when false then 'Loss is lower with the larger update. '
                    || 'Train with that size, or keep the smaller and lower <learning_rate>. '
            end,
            coalesce(tips['update_size'], 'An update keeps its size if <batch_size> x <accumulation> stays the same.')
        )
        when first.likely_cause = 'learning_rate'
            then if(is_gone, 'Next time', 'Go back to the checkpoint before the shift, and')
                || ' change <learning_rate> less or not at all.'
        when first.likely_cause = 'data' and first.validation.after < first.validation.before
            then 'Validation improved, so the new data is harder, not worse. Do not compare training loss across it.'
        when first.likely_cause = 'data'
            then 'Check the files under <train_data>, and judge the new data by validation.'
        when first.likely_cause = 'optimizer'
            then 'Unless this was meant, resume from the checkpoint before with the optimizer''s state and settings.'
        when first.likely_cause = 'epoch' then 'The data may be in a fixed order. Shuffle the corpus.'
        when len(first.suspects) > 0 and first.restarted
            then if(is_gone, 'Next time', 'Go back to the checkpoint before the shift, and')
                || ' make one change at a time.'
        when first.restarted
            then 'Check that the restart loaded the checkpoint, optimizer state and data that you meant.'
        else 'Look at the data read around this step. If it is sound, train with ' || calmer || '.'
    end as advice
from shifts
left join run_advice using (run_id)
