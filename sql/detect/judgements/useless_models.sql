-- One row per run that trained, but whose model never became good for anything. It is `stuck` if validation loss is
-- still near guessing when training loss is far below it, or when early stopping ends it. A run that diverged or
-- learned nothing has a finding of its own instead. Losses are in nats per token.
-- key: run_id
-- needs: validation_trends where best_token_loss >= getvariable('useless_model.min_loss')
-- needs: or best_named_bleu < getvariable('useless_model.max_bleu')
-- columns: run_id run_key, best_loss_step bigint, best_token_loss double, best_bleu double, training_loss double,
-- columns: stuck boolean, memorised boolean
with poor_runs as (
    select
        validation_trends.*,
        status,
        tokens,
        token_loss,
        best_token_loss >= getvariable('useless_model.min_loss') as near_guessing,
        best_named_bleu > 0 and best_named_bleu < getvariable('useless_model.max_bleu')
        and coalesce(best_token_loss, token_loss) >= getvariable('useless_model.poor_loss')
        and learning.last_step >= getvariable('not_learning.min_steps')
        and (status in ('finished', 'stopped_early') or (validations >= 4 and not improving)) as low_bleu
    from validation_trends
    inner join runs using (run_id)
    inner join learning using (run_id)
    anti join divergences using (run_id)
    where
        (near_guessing or low_bleu) and not guessing
        and (best_bleu >= getvariable('useless_model.usable_bleu')) is not true
),

-- Training loss is taken where the model was last validated, since it may have improved in both since then.
training_losses as (
    select run_id, plain_loss(arg_max(log_loss, level)) as loss_then
    from poor_runs
    inner join loss_levels using (run_id)
    where loss_levels.first_step <= poor_runs.last_step
    group by run_id
)

select
    run_id,
    best_loss_step,
    best_token_loss,
    best_bleu,
    loss_then / tokens as training_loss,
    coalesce(
        near_guessing
        and (training_loss <= best_token_loss * getvariable('useless_model.training_share') or status = 'stopped_early')
        -- Where validation loss still falls fast, the model is late and not lost.
        and (gain >= getvariable('loss_shift.min_unprompted_size')) is not true,
        false
    ) as stuck,
    stuck and training_loss < getvariable('useless_model.memorised_loss') as memorised
from poor_runs
left join training_losses using (run_id)
where stuck or low_bleu
