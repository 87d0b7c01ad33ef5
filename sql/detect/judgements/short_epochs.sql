-- One row per attempt whose epochs hold far fewer examples (`after`) than the corpus has lines (`before`). Until an
-- epoch has ended, train_examples is the count of lines itself, and says nothing of a filter.
-- key: run_id, attempt
-- needs: markers where kind = 'epoch'
-- columns: run_id run_key, attempt integer, before bigint, after bigint, is_last boolean, path varchar, line bigint
select
    run_id,
    attempt,
    option_count(value) as before,
    if(largest_epoch = 0, 0, train_examples) as after,
    attempt = max(attempt) over (partition by run_id) as is_last,
    path,
    line
from config
inner join (select run_id, attempt, train_examples from settings) using (run_id, attempt)
inner join (select run_id, attempt, max(number) as largest_epoch from markers where kind = 'epoch' group by all)
    using (run_id, attempt)
where key = 'reported.corpus_lines'
qualify after / before < getvariable('filtered_corpus.min_share')
