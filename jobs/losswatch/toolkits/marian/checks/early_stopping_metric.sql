-- Early stopping watches only the first of `valid-metrics`. It is a warning if that is a script's score and no script
-- is set, and `info` if it is a loss and a translation score comes later.
with watched as (
    select
        *,
        option_items(o['valid_metrics']) as metrics,
        list_filter(metrics, lambda metric: regexp_matches(metric, 'bleu|chrf'))[1] as score,
        metrics[1] = 'translation' and o['valid_script'] is null as always_zero
    from checked_attempts
    where toolkit = 'marian' and early_stopping > 0 and valid_data is not null
        and coalesce(o['early_stopping_on'], 'first') = 'first'
)

select
    run_id,
    attempt,
    if(always_zero, 'warning', 'info') as severity,
    name['valid_metrics'] as key,
    if(
        always_zero,
        format(
            'Early stopping watches {}, which is always 0 without valid-script-path: training ends after {} stalls.',
            metrics[1], early_stopping
        ),
        format(
            'Early stopping watches only {}, the first metric. {} can still be rising when it stops.', metrics[1], score
        )
    ) as summary,
    format('<edits>, or set {}.', if(always_zero, 'valid-script-path', 'early-stopping-on: all')) as advice,
    key || ': ' || to_json(list_prepend(
        coalesce(score, 'ce-mean-words'),
        list_filter(metrics, lambda metric: metric != coalesce(score, 'ce-mean-words'))
    )) as edits
from watched
where always_zero or (score is not null and regexp_matches(metrics[1], '^(ce-|cross-entropy|perplexity)'))
