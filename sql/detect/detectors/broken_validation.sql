-- A validation score is stuck at 0, at one value or at NaN, although the model has clearly learned.
-- severity: warning.
with scores_with_latest as (
    select
        run_id,
        metric,
        step,
        finite(value) as value,
        arg_max_null(finite(value), step) over own as latest
    from validations
    where not superseded
    window own as (partition by run_id, metric)
),

stuck as (
    select
        run_id,
        metric,
        any_value(latest) as value,
        max(step) filter (value is distinct from latest) as last_sound,
        list(distinct step order by step) filter (value is not distinct from latest) as same_steps,
        list_filter(same_steps, lambda step: step > coalesce(last_sound, -1)) as stuck_steps
    from scores_with_latest
    group by run_id, metric
    having len(stuck_steps) >= getvariable('broken_validation.min_validations')
),

-- A poor model earns its 0, and a converged one may repeat its score.
stuck_with_losses as (
    select
        stuck.*,
        arg_max(loss, point) filter (per_token) as validation_loss,
        token_loss,
        guess_loss,
        initial - final as gain
    from stuck
    inner join learning using (run_id)
    left join validation_points using (run_id)
    group by all
)

select
    run_id,
    '' as incident,
    min(stuck_steps[1]) as step,
    'validation_' || min(metric) as metric,
    arg_min(value, scores.metric) as after,
    format(
        'Validation {} has been {} for {} in a row, from step {}, although the model has learned (loss {} per token).',
        min(scores.metric), coalesce(figure(after), 'NaN or infinite'),
        counted(arg_min(len(stuck_steps), scores.metric), 'validation'),
        min(stuck_steps[1]), figure(any_value(coalesce(validation_loss, token_loss)))
    ) as summary,
    'Check <valid_data>, the references and any scoring script. Early stopping may depend on this score.'
        as advice
from stuck_with_losses as scores
anti join divergences using (run_id)
where
    coalesce(validation_loss, token_loss) < guess_loss * getvariable('broken_validation.max_loss')
    and (
        coalesce(value, 0) = 0
        or (last_sound is null and gain >= getvariable('broken_validation.min_gain') and value not in (1, 100))
    )
    and (value = 0 and regexp_matches(scores.metric, 'loss|^(ter|wer|cer)$') and last_sound is not null) is not true
group by run_id
