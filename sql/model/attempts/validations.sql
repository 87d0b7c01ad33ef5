-- Scores under the names that losswatch gives them across toolkits. A toolkit's metrics.tsv has those of its own.
-- With several validation sets a raw name is `set|metric`. The set that picks the best checkpoint, or else the first,
-- goes by the plain names, which the detectors read. The others keep their set's name.
-- key: run_id, attempt, path, line, metric
with main_sets as (
    select
        run_id,
        arg_min(split_part(metric, '|', 1), (replace(metric, '|', '_') is distinct from watched, step, line))
            as main_set
    from scores
    left join watched_metrics using (run_id)
    where run_id in (select run_id from scores where contains(metric, '|'))
    group by run_id
    having bool_and(contains(metric, '|'))
),

named_scores as (
    select
        scores.*,
        coalesce(own.metric, name) as common_metric,
        split_part(scores.metric, '|', 1) as own_set,
        if(name = scores.metric or own_set = main_set, '', own_set || '_') as prefix,
        own.higher_is_better::boolean as own_direction
    from (select *, metric[instr(metric, '|') + 1:] as name from scores) as scores
    inner join attempt_toolkits using (run_id, attempt)
    left join main_sets using (run_id)
    left join toolkit_metrics as own on attempt_toolkits.toolkit = own.toolkit and name = own.printed
)

select
    run_id,
    attempt,
    step,
    path,
    line,
    logged_at,
    prefix || common_metric as metric,
    replace(metric, '|', '_') as printed_metric,
    value,
    case
        when own_direction is not null then own_direction
        when regexp_matches(common_metric, 'loss|perplexity|^(ter|wer|cer|xent|ppl)$') then false
        when regexp_matches(common_metric, 'bleu|chrf|accuracy|rouge|comet|^(precision|recall|f1|fmeasure)') then true
    end as higher_is_better,
    stalled,
    coalesce(step > kept_through, false) as superseded
from named_scores
inner join rollbacks using (process)
