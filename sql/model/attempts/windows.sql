-- One row per progress line, with what has moved since the attempt's line before.
-- key: process, launch, line
-- materialized: view
with lines as (
    select
        raw_progress.* exclude (source, section, toolkit, step, logged_at),
        process,
        launch,
        step + step_offset as step,
        logged_at + clock_shift as logged_at
    from raw_progress
    inner join linked_sections using (source, section)
    where (step between covered_from and covered_to) is not true and in_segment(step, from_step, to_step)
)

select
    *,
    lag(step) over own as previous_step,
    seconds_between(lag(logged_at) over own, logged_at) as clock_seconds,
    lag(elapsed_seconds) over own as previous_elapsed,
    total_tokens - lag(total_tokens) over own as counted_tokens,
    epoch_sentences - lag(epoch_sentences) over own as counted_sentences
from lines
window own as (partition by process order by step)
