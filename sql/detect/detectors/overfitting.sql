-- Validation loss worsens while training loss improves or holds.
-- severity: warning; info if the rise is small and early stopping has ended the run or BLEU still rises.
with earlier_scores as (
    select run_id, max(value) as earlier_best
    from overfits
    inner join runs using (run_id)
    inner join validations using (run_id)
    where metric = best_metric and validations.step <= overfits.step and not superseded
    group by run_id
),

scored as (
    select
        overfits.*,
        status,
        status = 'stopped_early' or run_id in (select run_id from settings where early_stopping > 0) as stops_early,
        best_metric,
        best_step,
        best_value,
        regexp_matches(best_metric, 'bleu|chrf') and best_step > (step + overfits.last_step) / 2
        and best_value - earlier_best >= getvariable('overfitting.min_score_gain') as score_rises
    from overfits
    inner join runs using (run_id)
    left join earlier_scores using (run_id)
)

select
    run_id,
    '' as incident,
    if(
        worse > 0 and scored.after - scored.before < getvariable('overfitting.large_rise')
        and (score_rises or status = 'stopped_early'),
        'info', 'warning'
    ) as severity,
    step,
    'validation_loss' as metric,
    plain_loss(scored.before) as before,
    plain_loss(scored.after) as after,
    concat(
        if(
            worse > 0,
            format(
                'Validation loss was best at step {} ({}) and is {} higher at step {} ({}). Training loss {}.',
                step, loss_figure(scored.before), relative(plain_loss(scored.before), plain_loss(scored.after)),
                last_step, loss_figure(scored.after),
                if(
                    loss_figure(training_before) = loss_figure(training_after),
                    'stayed at ' || loss_figure(training_after),
                    format('went {} -> {}', loss_figure(training_before), loss_figure(training_after))
                )
            ),
            format(
                'Training loss is {} but validation loss is {} at step {}: the model knows its training set by heart.',
                loss_figure(training_after), loss_figure(scored.after), step
            )
        ),
        if(
            score_rises,
            format(' {} still rose, to {} at step {}.', upper(best_metric), figure(best_value), best_step),
            null
        )
    ) as summary,
    concat(
        if(worse > 0, format('Use the checkpoint nearest to step {}. ', if(score_rises, best_step, step)), null),
        'Next time add data or raise <dropout>', if(stops_early, null, ', and set <early_stopping>'), '.'
    ) as advice
from scored
