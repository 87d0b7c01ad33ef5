-- One row per run and validation metric whose values cannot be right, since the model had clearly learned. At its
-- `steps` it was 0, or stuck at one value or at NaN. The latter has lasted `in_a_row` validations from `stuck_step`.
-- key: run_id, metric
-- needs: suspect_metrics
-- columns: run_id run_key
with tails as (
    select
        run_id,
        metric,
        latest,
        last_step,
        max(step) filter (finite(value) is distinct from latest) as last_sound,
        list_sort(list_distinct(list(step) filter (finite(value) is not distinct from latest))) as same_steps
    from validations
    inner join suspect_metrics using (run_id, metric)
    where not superseded
    group by run_id, metric, latest, last_step
),

stuck_tails as (
    select *, list_filter(same_steps, lambda step: step > coalesce(last_sound, -1)) as stuck_steps from tails
),

-- A poor model earns its 0, and a converged one may repeat its score.
stuck_scores as (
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
),

scored_losses as (
    select run_id, step, metric, value, log_loss, if(per_token, loss, null) as token_loss
    from validations
    semi join suspect_metrics using (run_id)
    left join validation_points using (run_id, step)
    where not superseded and is_translation_score(metric)
),

-- A model cannot score 0 if its loss is low, or no worse than it was at a sound score.
zeros as (
    select run_id, metric, step
    from (
        select
            *,
            max(log_loss) filter (is_sound) over (partition by run_id) as worst_sound_loss,
            min(step) filter (is_sound) over (partition by run_id) as first_sound_step
        from (
            select *, is_bleu(metric) and value >= getvariable('broken_validation.min_sound_score') as is_sound
            from scored_losses
        )
    )
    left join (select run_id, guess_loss from learning) using (run_id)
    where value = 0 and (
        token_loss
        < coalesce(guess_loss, getvariable('not_learning.guess_loss')) * getvariable('broken_validation.max_loss')
        or coalesce(log_loss <= worst_sound_loss, step >= first_sound_step)
    )
),

dips as (
    select run_id, metric, 0 as value, list_sort(list_distinct(list(step))) as steps
    from zeros
    group by run_id, metric
)

select
    run_id,
    metric,
    if(stuck.run_id is null, dips.value, stuck.value) as value,
    list_sort(list_distinct(coalesce(stuck.steps, []) || coalesce(dips.steps, []))) as steps,
    list_max(coalesce(stuck.steps, dips.steps)) = last_step as lasts,
    len(stuck.steps) as in_a_row,
    stuck.steps[1] as stuck_step
from stuck_scores as stuck
full join dips using (run_id, metric)
inner join suspect_metrics using (run_id, metric)
anti join divergences using (run_id)
