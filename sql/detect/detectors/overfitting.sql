-- Validation loss worsens while training loss improves or holds.
-- severity: warning; info if early stopping is on and BLEU or chrF is intact, or if the rise is small and early
-- stopping has ended the run, BLEU still rises or the run has yet to show more.
-- needs: overfit_outcomes
with nearest_checkpoints as (
    select run_id, checkpoint_advice(checkpoint_step, checkpoints.step, usable) as which_checkpoint
    from overfit_outcomes
    left join checkpoints using (run_id)
    group by run_id, checkpoint_step
),

outcomes as (
    select
        * replace (plain_loss(before) as before, plain_loss(after) as after),
        loss_figure(after) as last_loss,
        loss_figure(training_before) as first_training_loss,
        loss_figure(training_after) as last_training_loss
    from overfit_outcomes
)

select
    run_id,
    '' as incident,
    severity,
    step,
    'validation_loss' as metric,
    before,
    after,
    concat(
        if(
            worse > 0,
            format(
                'Validation loss was best at step {} ({}) and is {} higher at step {} ({}). Training loss {}.',
                step, figure(before), relative(before, after), last_step, last_loss,
                if(
                    first_training_loss = last_training_loss,
                    'stayed at ' || last_training_loss,
                    format('went {} -> {}', first_training_loss, last_training_loss)
                )
            ),
            format(
                'Training loss is {} but validation loss is {} at step {}: the model knows its training set by heart.',
                last_training_loss, last_loss, step
            )
        ),
        case
            when score_rises
                then format(' Validation {} still rose, to {} at step {}.', best_metric, figure(best_value), best_step)
            when last_score is not null then format(
                ' Validation {} {}: its best is {}, at step {}, and its last {}.', best_metric,
                case when score_holds then 'held' when rising_is_good then 'fell too' else 'rose too' end,
                figure(best_value), best_step, figure(last_score)
            )
        end
    ) as summary,
    concat(
        which_checkpoint || ' ',
        'Next time add data or raise <dropout>', if(stops_early, null, ', and ' || stop_sooner), '.'
    ) as advice
from outcomes
inner join run_advice using (run_id)
inner join nearest_checkpoints using (run_id)
