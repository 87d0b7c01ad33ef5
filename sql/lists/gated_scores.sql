-- The best value of each validation metric of the run $run, with what must agree for another run's to compare.
-- A run with no score has one row without a metric. A loss and a perplexity stand in for one another.
with scores as (
    select run_id, metric, printed_metric, higher_is_better, value
    from validations
    where run_id = $run and not superseded and isfinite(value)
),

stand_ins as (
    select
        run_id,
        if(metric = 'loss', 'perplexity', 'loss') as metric,
        null as printed_metric,
        false as higher_is_better,
        if(scores.metric = 'loss', exp(least(value, 700)), ln(positive(value))) as value
    from scores
    where scores.metric in ('loss', 'perplexity')
)

select
    runs.name,
    path,
    line,
    status,
    last_step,
    (select min(summary) from findings where run_id = $run and kind = 'divergence' and severity = 'critical')
        as divergence,
    best_metric,
    task,
    tgt_vocab_size,
    metric,
    is_bleu(metric) as is_bleu,
    list_contains(validation_losses(), metric) as is_loss,
    higher_is_better,
    list(distinct printed_metric) as printed_names,
    min(value) as lowest,
    max(value) as highest
from runs
left join (select run_id, attempt as best_attempt, tgt_vocab_size from settings) using (run_id, best_attempt)
left join (from scores union all from stand_ins anti join scores using (metric)) using (run_id)
where run_id = $run
group by all
order by metric
