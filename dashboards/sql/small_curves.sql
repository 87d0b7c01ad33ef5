-- The curve $curve of each of $runs, thinned to $buckets stretches. `score` is the metric that a run is judged by.
with own_scores as (
    from validations
    where run_id in (select unnest($runs)) and not superseded and $curve in ('score', 'validation loss')
),

points as materialized (
    select
        run_id,
        step,
        case $curve
            when 'loss' then loss
            when 'tokens_per_update' then tokens_per_update
            when 'lr' then lr
            when 'grad_norm' then grad_norm
            when 'tgt_tok_s' then coalesce(tgt_tok_s, src_tok_s)
        end as value
    from steps
    where run_id in (select unnest($runs)) and not superseded and value is not null
    union all
    select run_id, step, value
    from score_curves(own_scores)
    inner join (select run_id, best_metric from runs) using (run_id)
    where curve = if($curve = 'score', 'validation ' || best_metric, $curve)
),

extents as (
    select run_id, min(step) as first_step, max(step) - min(step) + 1 as length from points group by run_id
),

extremes as (
    select run_id, unnest(thinned({'step': step, 'value': finite(value)}, value, step), recursive := true)
    from points
    inner join extents using (run_id)
    group by run_id, (step - first_step) * $buckets // length
)

select run_id, list(step order by step) as steps, list(value order by step) as "values"
from extremes
group by run_id
