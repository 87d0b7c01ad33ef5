-- Most lines of the corpus never reach the model: an epoch holds far fewer examples than the trainer read, or the
-- length filter has dropped more than it let through.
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
        * replace (if(largest_epoch = 0, 0, train_examples) as train_examples),
        if(largest_epoch = 0, 0, train_examples) / corpus_lines as share,
        attempt = max(attempt) over (partition by run_id) as is_last
    from counts
    inner join (select run_id, attempt, max(number) as largest_epoch from events where kind = 'epoch' group by all)
        using (run_id, attempt)
),

-- OpenNMT-py and Eole count only what they drop. What they keep was trained on, or waits in the loader's bucket.
drops as (
    select
        run_id,
        attempt,
        dropped,
        max_length,
        if(first_step is null, 0, trained_on) as trained_on,
        attempt = runs_attempts as is_last,
        filters.path,
        filters.line
    from (
        select run_id, attempt, sum(number)::bigint as dropped, arg_min(path, line) as path, min(line) as line
        from events
        where kind = 'filtered'
        group by run_id, attempt
    ) as filters
    inner join (select run_id, attempt, first_step from attempts) using (run_id, attempt)
    inner join (select run_id, attempts as runs_attempts from runs) using (run_id)
    inner join (select run_id, attempt, max_length from settings) using (run_id, attempt)
    left join (
        select run_id, attempt, round(avg(sentences_per_update) * sum(updates))::bigint as trained_on
        from steps
        group by run_id, attempt
    ) as totals using (run_id, attempt)
    where (if(first_step is null, 0, totals.trained_on) + getvariable('filtered_corpus.read_ahead'))
        * (1 / getvariable('filtered_corpus.min_share') - 1) < dropped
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
union all by name
select
    run_id,
    '' as incident,
    if(is_last, 'warning', 'info') as severity,
    attempt,
    min(attempt) over (partition by run_id) as latest_attempt,
    'train_examples' as metric,
    concat(
        format('The length filter has dropped {:,} sentences, and {:,} were trained on.', dropped, trained_on),
        ' The limit is ' || max_length || ' tokens.',
        if(is_last, null, ' A later attempt mended this.')
    ) as summary,
    if(is_last, 'Raise <max_length> and the limit for the source, which count subwords, or split long lines.', null)
        as advice,
    path,
    line
from drops
qualify row_number() over (partition by run_id order by attempt desc) = 1
