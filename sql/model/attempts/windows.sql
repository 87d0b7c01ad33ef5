-- One row per progress line, with what has happened since the attempt's line before. One sort serves all attempts, and
-- leaves the rows in the order in which they are stored.
-- key: process, path, line
-- materialized: view
with sorted_lines as (
    select progress_lines.*, pause as next_pause, ended_epoch_sentences as next_epoch_sentences
    from progress_lines
    left join pauses on progress_lines.process = pauses.process and step = after_step
    order by run_id, attempt, step, line
)

select
    * exclude (next_pause, next_epoch_sentences),
    lag(process) over () = process as follows,
    if(follows, lag(step) over (), null) as previous_step,
    if(follows, seconds_between(lag(logged_at) over (), logged_at), null) as clock_seconds,
    if(follows, lag(elapsed_seconds) over (), null) as previous_elapsed,
    if(follows, total_tokens - lag(total_tokens) over (), null) as counted_tokens,
    if(
        follows, epoch_sentences - lag(epoch_sentences) over () + coalesce(lag(next_epoch_sentences) over (), 0), null
    ) as counted_sentences,
    if(follows, lag(next_pause) over (), 'start') as pause
from sorted_lines
