-- One row per run with a validation score: the metric that its team watches, with its best value and that step.
-- That is the one by which the trainer keeps its best checkpoint, if it does.
-- Otherwise a score of the translations comes before a loss. Of several, it is the one that early stopping is set to,
-- or else the first in the log, which is the order of the config.
-- key: run_id
with stopping_metrics as (
    select run_id, lower(arg_max(value, attempt)) as stopping_metric
    from given_options
    where key in (select key from option_keys where setting = 'early_stopping_on')
    group by run_id
),

metrics as (
    select
        run_id,
        metric,
        arg_min((value, step), (if(higher_is_better, -value, value), step)) as best,
        min((step, line)) as first_place,
        min(printed_metric) as printed_metric,
        -- A score that never moves, or whose script mostly fails, says nothing of which checkpoint is best. Zeros
        -- before the first score are those of a model that has yet to learn.
        min(step) filter (value != 0) as first_scored,
        list(step) filter (value = 0 and higher_is_better) as zero_steps,
        (min(value) = max(value) and count(*) > 1)
        or coalesce(len(list_filter(zero_steps, lambda s: s > coalesce(first_scored, -1))), 0)
        > count(*) filter (value != 0) as broken
    from validations
    where not superseded and isfinite(value) and higher_is_better is not null
    group by run_id, metric
)

select run_id, metric as best_metric, best[1] as best_value, best[2] as best_step
from metrics
left join stopping_metrics using (run_id)
left join watched_metrics using (run_id)
qualify row_number() over (
    partition by run_id
    order by
        broken,
        printed_metric is distinct from watched,
        if(is_translation_score(metric), (metric is distinct from stopping_metric, first_place), null) nulls last,
        list_position(validation_losses(), metric),
        metric
) = 1
