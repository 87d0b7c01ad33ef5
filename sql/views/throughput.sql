-- One row per attempt with progress lines: the size of its updates and its speed while training, as medians.
-- Speeds leave out the windows that hold a start, a validation or a save, and are NULL if there is no other window.
-- An attempt that saves at every report has the speed of those windows, with the saves in it.
with saving_attempts as (
    select run_id, attempt, not bool_or(coalesce(pause, 'epoch') = 'epoch') as always_saves
    from steps
    group by run_id, attempt
),

windows as (
    select *, coalesce(pause, 'epoch') = if(always_saves, 'save', 'epoch') as unpaused
    from steps
    inner join saving_attempts using (run_id, attempt)
),

medians as (
    select
        run_id,
        attempt,
        median(tokens_per_update) as tokens,
        median(sentences_per_update) as sentences,
        median(micro_batch_tokens) as micro_batch,
        median(positive(src_tok_s)) filter (unpaused) as source_rate,
        median(positive(tgt_tok_s)) filter (unpaused) as target_rate,
        -- A clock in whole seconds makes short windows read 0 or 1, so the rate serves where there is one.
        coalesce(
            median(tokens_per_update / positive(tgt_tok_s)) filter (unpaused),
            positive(median(seconds / updates) filter (unpaused))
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
