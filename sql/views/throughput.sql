-- One row per attempt with progress lines: the size of its updates and its speed while training, as medians.
-- Speeds leave out the windows that hold a start, a validation or a save, and are NULL if there is no other window.
-- An attempt that saves at every report has the speed of those windows, with the saves in it.
-- materialized: view
with sizes as (
    select
        run_id,
        attempt,
        median(tokens_per_update) as tokens,
        median(sentences_per_update) as sentences,
        median(micro_batch_tokens) as micro_batch
    from steps
    group by run_id, attempt
),

speeds as (
    select
        run_id,
        attempt,
        pause is not distinct from 'save' as saving,
        median(positive(src_tok_s)) as source_rate,
        median(positive(tgt_tok_s)) as target_rate,
        -- A clock in whole seconds makes short windows read 0 or 1, so the rate serves where there is one.
        coalesce(median(tokens_per_update / positive(tgt_tok_s)), positive(median(seconds / updates))) as pace
    from steps
    where pause is null or pause in ('epoch', 'save')
    group by run_id, attempt, saving
    qualify saving = min(saving) over (partition by run_id, attempt)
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
from sizes
left join speeds using (run_id, attempt)
