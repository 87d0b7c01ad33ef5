-- One row per attempt, with the arithmetic behind its nominal batch as a sentence. A toolkit's batch_remarks.sql may
-- give a sentence of its own, in which <batch> stands for the arithmetic.
-- key: run_id, attempt
with parts as (
    select
        run_id,
        attempt,
        batch_key as key,
        coalesce(remark, '<batch>') as template,
        batch_in_words(factors, batch_spans_devices, words) as in_words
    from checked_attempts
    inner join (select run_id, attempt, settings as factors from settings) using (run_id, attempt)
    left join toolkit_batch_remarks using (run_id, attempt)
)

select
    run_id,
    attempt,
    key,
    if(contains(template, '<batch>'), replace(template, '<batch>', in_words), template) || '.' as arithmetic
from parts
