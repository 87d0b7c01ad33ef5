-- One row per validation that the final model went through, in the one kind of loss that the run reports most often.
-- key: run_id, point
with losses as (
    select
        run_id,
        metric,
        step,
        max(attempt) as attempt,
        arg_max(if(metric = 'perplexity', ln(positive(value)), finite(value)), (attempt, line)) as loss,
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
    (row_number() over (partition by run_id order by step) - 1)::integer as point,
    attempt,
    step,
    loss,
    log_loss(loss) as log_loss,
    -- A classifier's or a regressor's loss has a scale of its own.
    metric in ('loss', 'perplexity') and of_any_model.run_id is null as per_token
from losses
left join (
    select run_id from runs inner join toolkits using (toolkit) where tunes_any_model and loss_unit is null
) as of_any_model using (run_id)
semi join commonest_metrics using (run_id, metric)
