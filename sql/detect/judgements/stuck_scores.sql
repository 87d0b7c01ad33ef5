-- One row per run and metric that has stayed at one `value`, or at NaN, at its last `steps`, although the model has
-- learned. A poor model earns its 0, and a converged one may repeat its score.
-- key: run_id, metric
-- needs: suspect_metrics where may_be_stuck
-- columns: run_id run_key, metric varchar, value double, steps bigint[]
with tails as (
    select
        run_id,
        metric,
        latest,
        last_step,
        max(step) filter (finite(value) is distinct from latest) as last_sound,
        list_sort(list_distinct(list(step) filter (finite(value) is not distinct from latest))) as same_steps
    from validations
    inner join (from suspect_metrics where may_be_stuck) using (run_id, metric)
    where not superseded
    group by run_id, metric, latest, last_step
),

stuck_tails as (
    select *, list_filter(same_steps, lambda step: step > coalesce(last_sound, -1)) as stuck_steps from tails
)

select tails.run_id, metric, latest as value, stuck_steps as steps
from (
    select *, stuck_steps[-getvariable('broken_validation.min_validations')::integer] as judged_step
    from stuck_tails
    where len(stuck_steps) >= getvariable('broken_validation.min_validations')
) as tails
left join learning on tails.run_id = learning.run_id
left join validation_trends as trends on tails.run_id = trends.run_id
-- The model must have learned by the first of the last few stuck scores, since the first scores of any run are 0.
asof left join (
    select run_id, step, if(per_token, loss, null) as validation_loss, log_loss as last_loss
    from validation_points
    semi join suspect_metrics using (run_id)
) as losses
    on tails.run_id = losses.run_id and tails.judged_step >= losses.step
where
    coalesce(
        coalesce(validation_loss, token_loss)
        < coalesce(guess_loss, getvariable('not_learning.guess_loss'))
        * getvariable('broken_validation.max_loss'),
        greatest(learning.initial - final, trends.initial - last_loss)
        >= getvariable('broken_validation.min_unscaled_gain')
    )
    and (
        coalesce(latest, 0) = 0
        or (
            last_sound is null and latest not in (1, 100)
            and learning.initial - final >= getvariable('broken_validation.min_gain')
        )
    )
    -- An error rate or a loss can reach 0.
    and (latest = 0 and regexp_matches(metric, 'loss|^(ter|wer|cer)$') and last_sound is not null) is not true
