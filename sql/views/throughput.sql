-- One row per attempt with progress lines: the size of its updates and its speed while training, as medians.
-- Speeds leave out the windows that hold a start, a validation or a save, and are NULL if there is no other window.
-- An attempt that saves at every report has the speed of those windows, with the saves in it.
-- materialized: view
with windows as (
    select
        *,
        coalesce(pause, 'epoch') = 'epoch' as unpaused,
        pause = 'save' as saving,
        positive(src_tok_s) as source,
        positive(tgt_tok_s) as target
    from steps
),

-- One pass with no join, so that a join to some runs skips the others' steps. A clock in whole seconds makes short
-- windows read 0 or 1, so the pace comes from the rate where there is one.
medians as (
    select
        run_id,
        attempt,
        bool_or(unpaused) as timed_alone,
        median(tokens_per_update) as tokens,
        median(sentences_per_update) as sentences,
        median(micro_batch_tokens) as micro_batch,
        if(timed_alone, median(if(unpaused, source, null)), median(if(saving, source, null))) as source_rate,
        if(timed_alone, median(if(unpaused, target, null)), median(if(saving, target, null))) as target_rate,
        if(
            timed_alone,
            coalesce(
                median(if(unpaused, tokens_per_update / target, null)),
                positive(median(if(unpaused, seconds / updates, null)))
            ),
            coalesce(
                median(if(saving, tokens_per_update / target, null)),
                positive(median(if(saving, seconds / updates, null)))
            )
        ) as pace
    from windows
    group by run_id, attempt
)

select
    run_id,  -- The run.
    attempt,  -- The attempt.
    tokens as tokens_per_update,  -- Target tokens in one update, without padding.
    sentences as sentences_per_update,  -- Sentences in one update.
    micro_batch as micro_batch_tokens,  -- Target tokens in one micro-batch on one device (OpenNMT-py 3 and Eole).
    tokens / sentences as tokens_per_sentence,  -- Target tokens in a sentence, which depends on the tokenizer.
    source_rate as src_tok_s,  -- Source tokens per second, over all devices.
    target_rate as tgt_tok_s,  -- Target tokens per second, over all devices.
    sentences / pace as sentences_per_second,  -- Sentences per second, which compares across vocabularies.
    pace as seconds_per_update  -- Wall time of one update.
from medians
