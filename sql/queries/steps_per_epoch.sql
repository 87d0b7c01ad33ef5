-- How many steps make an epoch, and how many epochs are done? From the log where it tells, and from a corpus size if
-- you give one.
-- $run text: Only runs with this in their name or path, or with this id.
-- $corpus_sentences count: Sentence pairs in the training corpus.
-- $corpus_tokens count: Target tokens in it after subword splitting, plus one a sentence.
with matching_runs as (
    select run_id from runs where run_matches(runs, $run)
),

sizes as (
    select
        run_id,
        attempt,
        sum(updates) as updates,
        sum(tokens_per_update * updates) / sum(updates) filter (tokens_per_update is not null) as tokens,
        sum(sentences_per_update * updates) / sum(updates) filter (sentences_per_update is not null) as sentences
    from steps
    semi join matching_runs using (run_id)
    where coalesce($corpus_sentences, $corpus_tokens) is not null and not superseded
    group by all
),

shares as (
    select
        sizes.*,
        coalesce(sentences, if(batch_unit = 'sentences', nominal_batch, null)) / $corpus_sentences as by_sentences,
        coalesce(by_sentences, tokens / $corpus_tokens) as epochs_per_step
    from sizes
    inner join attempts using (run_id, attempt)
),

given as (
    select
        run_id,
        1 / arg_max(epochs_per_step, attempt) as steps_per_epoch,
        any_value(last_step) * sum(epochs_per_step * updates) / sum(updates) as epochs_done,
        if(
            bool_or(by_sentences is not null),
            format('{:,} sentences as given', $corpus_sentences),
            format('{:,} target tokens as given', $corpus_tokens)
        ) as basis
    from shares
    inner join runs using (run_id)
    where epochs_per_step is not null
    group by run_id
)

select name, round(steps_per_epoch, 1) as steps_per_epoch, round(epochs_done, 2) as epochs_done, basis, given, run_id
from (
    select *, false as given from epochs semi join matching_runs using (run_id)
    union all by name
    select *, true as given from given
)
inner join runs using (run_id)
order by name, given
