-- One row per validation that the final model went through, in the one kind of loss that the run reports most often.
-- `next_move` is the change of the log loss up to the next one.
-- key: run_id, point
-- needs: validations
-- columns: run_id run_key, point integer, attempt integer, step bigint, loss double, log_loss double,
-- columns: per_token boolean, next_step bigint, next_move double
with losses as (
    select
        run_id,
        metric,
        step,
        max(attempt) as attempt,
        arg_max(if(metric = 'perplexity', ln(positive(value)), finite(value)), place_in_run(attempt, line)) as loss,
        list_position(validation_losses(), metric) as preference
    from validations
    where not superseded and preference is not null and isfinite(value) and step is not null
    group by run_id, metric, step
),

commonest_metrics as (
    select run_id, arg_max(metric, (scores, -preference)) as metric
    from (select run_id, metric, preference, count(*) as scores from losses group by all)
    group by run_id
)

select
    run_id,
    (row_number() over own - 1)::integer as point,
    attempt,
    step,
    loss,
    log_loss,
    -- A classifier's or a regressor's loss has a scale of its own.
    metric in ('loss', 'perplexity') and of_any_model.run_id is null as per_token,
    lead(step) over own as next_step,
    lead(log_loss) over own - log_loss as next_move
from (select *, log_loss(loss) as log_loss from losses semi join commonest_metrics using (run_id, metric))
left join (
    select run_id from runs inner join toolkits using (toolkit) where tunes_any_model and loss_unit is null
) as of_any_model using (run_id)
window own as (partition by run_id order by step)
