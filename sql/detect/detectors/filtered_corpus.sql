-- Most lines of the corpus never reach the model: an epoch holds far fewer examples than the trainer read, or the
-- length filter has dropped more than it let through.
-- severity: warning; info once a later attempt has mended it.
-- needs: short_epochs; markers where kind = 'filtered'
with small_shares as (
    select
        *,
        format('Only {:,} of {:,} sentences ({}) are seen in an epoch.', after, before, percent(after / before))
            as evidence,
        'Raise <max_length>, or split long lines. Empty lines are dropped too.' as remedy
    from short_epochs
),

filters as (
    select run_id, attempt, sum(number)::bigint as dropped, arg_min(path, line) as path, min(line) as line
    from markers
    where kind = 'filtered'
    group by run_id, attempt
),

-- OpenNMT-py and Eole count only what they drop. What they keep was trained on, or waits in the loader's bucket.
large_drops as (
    select
        run_id,
        attempt,
        if(first_step is null, 0, sentences) as trained_on,
        format('The length filter has dropped {:,} sentences, and {:,} were trained on.', dropped, trained_on)
            as evidence,
        'Raise <max_length> and the limit for the source, which count subwords, or split long lines.' as remedy,
        attempt = last_attempt as is_last,
        path,
        line
    from filters
    inner join (select run_id, attempt, first_step from attempts) using (run_id, attempt)
    inner join (select run_id, attempts as last_attempt from runs) using (run_id)
    left join (
        select run_id, attempt, round(avg(sentences_per_update) * sum(updates))::bigint as sentences
        from steps
        semi join filters using (run_id)
        group by run_id, attempt
    ) using (run_id, attempt)
    where dropped / (dropped + trained_on + getvariable('filtered_corpus.read_ahead'))
        > 1 - getvariable('filtered_corpus.min_share')
)

select
    run_id,
    '' as incident,
    if(is_last, 'warning', 'info') as severity,
    attempt,
    min(attempt) over (partition by run_id) as latest_attempt,
    'train_examples' as metric,
    before,
    after,
    concat(
        evidence,
        ' Those longer than ' || max_length || ' tokens are dropped.',
        if(is_last, null, ' A later attempt mended this.')
    ) as summary,
    if(is_last, remedy, null) as advice,
    path,
    line
from (from small_shares union all by name from large_drops)
inner join (select run_id, attempt, max_length from settings) using (run_id, attempt)
qualify row_number() over (partition by run_id order by attempt desc) = 1
