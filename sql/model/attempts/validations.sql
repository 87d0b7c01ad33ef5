-- Scores under the names that losswatch gives them across toolkits. A toolkit's metrics.tsv has those of its own.
-- key: run_id, attempt, path, line, metric
with named as (
    select
        scores.*,
        coalesce(own.metric, scores.metric) as common_metric,
        own.higher_is_better::boolean as own_direction
    from scores
    inner join attempt_toolkits using (run_id, attempt)
    left join toolkit_metrics as own on attempt_toolkits.toolkit = own.toolkit and scores.metric = own.printed
)

select
    run_id,
    attempt,
    step,
    path,
    line,
    logged_at,
    common_metric as metric,
    metric as printed_metric,
    value,
    case
        when own_direction is not null then own_direction
        when regexp_matches(common_metric, 'loss|perplexity|^(ter|wer|cer|xent|ppl)$') then false
        when regexp_matches(common_metric, 'bleu|chrf|accuracy|rouge|comet|^(precision|recall|f1|fmeasure)') then true
    end as higher_is_better,
    stalled,
    coalesce(step > kept_through, false) as superseded
from named
inner join rollbacks using (process)
