-- Scores under the names that losswatch gives them across toolkits.
with named as (
    select
        *,
        case metric
            when 'ce-mean-words' then 'loss'
            when 'cross-entropy' then 'sentence_loss'
            when 'ce-mean' then 'sentence_loss'
            when 'ce-sum' then 'summed_loss'
            else metric
        end as common_metric
    from scores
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
        when regexp_matches(common_metric, 'loss|perplexity|^(ter|wer|cer|xent|ppl|dlratio)$') then false
        when regexp_matches(
            common_metric,
            'bleu|chrf|accuracy|rouge|comet|^(translation|valid-script|embed|precision|recall|f1|fmeasure)'
        )
            then true
    end as higher_is_better,
    stalled,
    coalesce(step > kept_through, false) as superseded
from named
inner join rollbacks using (process)
