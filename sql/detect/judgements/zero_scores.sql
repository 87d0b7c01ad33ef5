-- One row per run and metric of translations that is 0 at some `steps`, where the model cannot have earned that.
-- key: run_id, metric
-- needs: suspect_metrics where has_zero
-- columns: run_id run_key, metric varchar, value integer, steps bigint[]
with scored_losses as (
    select run_id, step, metric, value, log_loss, if(per_token, loss, null) as token_loss
    from validations
    semi join (from suspect_metrics where has_zero) using (run_id)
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
)

select run_id, metric, 0 as value, list_sort(list_distinct(list(step))) as steps
from zeros
group by run_id, metric
