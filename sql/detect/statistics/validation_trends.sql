-- One row per run with a validation: how good its model has been, and whether it is getting better. Losses are on the
-- log scale, except `best_token_loss`, which is in nats per token. `gain` is over the second half of the run.
-- key: run_id
-- needs: validations
-- columns: run_id run_key, validations bigint, first_step bigint, last_step bigint, initial double,
-- columns: last_log_loss double, best double, best_loss_step bigint, best_token_loss double, gain double,
-- columns: best_bleu double, best_named_bleu double
with losses as (
    select
        run_id,
        count(*) as validations,
        min(step) as first_step,
        max(step) as last_step,
        arg_min(log_loss, point) as initial,
        arg_max(log_loss, point) as last_log_loss,
        min(log_loss) as best,
        arg_min(step, (log_loss, step)) as best_loss_step,
        min(loss) filter (per_token) as best_token_loss,
        min(log_loss) filter (step <= halfway) - min(log_loss) as gain
    from validation_points
    inner join (select run_id, step / 2 as halfway from validation_points where next_step is null) using (run_id)
    group by run_id
),

bleus as (
    select
        run_id,
        max(value) filter (is_bleu(metric)) as best_bleu,
        -- A script's score may be a share of 1, so only BLEU by name can show that a model is poor.
        max(value) filter (starts_with(metric, 'bleu')) as best_named_bleu
    from validations
    where not superseded and isfinite(value)
    group by run_id
)

select * from losses full join bleus using (run_id)
