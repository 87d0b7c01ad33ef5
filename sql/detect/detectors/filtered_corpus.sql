-- Most lines of the corpus never reach the model: an epoch holds far fewer examples than the trainer read.
-- severity: warning; info once a later attempt has mended it.
with counts as (
    select run_id, attempt, train_examples, max_length, option_count(value) as corpus_lines, path, line
    from settings
    inner join config using (run_id, attempt)
    where key = 'reported.corpus_lines'
),

-- Until an epoch has ended, train_examples is the count of lines itself, and says nothing of a filter.
shares as (
    select
        *,
        train_examples / corpus_lines as share,
        attempt = max(attempt) over (partition by run_id) as is_last
    from counts
    semi join (select run_id, attempt from events where kind = 'epoch') using (run_id, attempt)
)

select
    run_id,
    '' as incident,
    if(is_last, 'warning', 'info') as severity,
    attempt,
    min(attempt) over (partition by run_id) as latest_attempt,
    'train_examples' as metric,
    corpus_lines as before,
    train_examples as after,
    concat(
        format('Only {:,} of {:,} sentences ({}) are seen in an epoch.', train_examples, corpus_lines, percent(share)),
        ' Those longer than ' || max_length || ' tokens are dropped.',
        if(is_last, null, ' A later attempt mended this.')
    ) as summary,
    if(is_last, 'Raise <max_length>, or split long lines. Empty lines are dropped too.', null) as advice,
    path,
    line
from shares
where share < getvariable('filtered_corpus.min_share')
qualify row_number() over (partition by run_id order by attempt desc) = 1
