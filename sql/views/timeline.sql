-- The rows of steps, each with the target tokens and the training hours behind it.
-- Superseded steps cost hours, but their tokens never reached the final model.
with windows as (
    select
        *,
        -- A resume can begin between two lines, and Marian's first line after one does not tell its updates.
        coalesce(step - lag(step) over (partition by run_id, superseded order by attempt, step), updates)
        -- A window with no measure of its own, such as the first of a start, counts at the size of its neighbour.
        * coalesce(
            first_value(tokens_per_update ignore nulls) over onward,
            last_value(tokens_per_update ignore nulls) over behind
        ) as estimated_tokens
    from steps
    window
        onward as (partition by run_id order by attempt, step rows between current row and unbounded following),
        behind as (partition by run_id order by attempt, step rows unbounded preceding)
)

select
    * exclude (estimated_tokens),
    sum(if(superseded, null, estimated_tokens)) over behind as tokens_seen,  -- Target tokens trained on, counted from
        -- the first logged window.
    sum(seconds) over behind / 3600 as hours  -- Hours in the training loop so far, over all attempts.
from windows
window behind as (partition by run_id order by attempt, step rows unbounded preceding)
