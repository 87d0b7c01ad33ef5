-- What do the training curves look like? A few points a run, each the mean of its stretch, against steps, tokens and
-- hours.
-- $run text: Only runs with this in their name or path, or with this id.
-- $points count = 20: Points for each run.
with matching_runs as (
    select run_id, name, first_step - 1 as origin, last_step - origin as length
    from runs
    where run_matches(runs, $run)
),

-- The lines are summed up before anything is sorted, which is several times as fast as the view `timeline`.
pieces as (
    select
        run_id,
        attempt,
        superseded,
        least((step - origin - 1) * $points // greatest(length, 1), $points - 1) as stretch,
        max(step) as last_step,
        min(step - updates) as first_step,
        sum(loss) as losses,
        count(loss) as loss_lines,
        sum(lr) as rates,
        count(lr) as rate_lines,
        sum(tokens_per_update * coalesce(updates, 1)) as tokens,
        sum(if(tokens_per_update is null, null, coalesce(updates, 1))) as measured_updates,
        sum(seconds) as seconds
    from steps
    inner join matching_runs using (run_id)
    group by all
),

-- Superseded steps cost hours, but their tokens never reached the final model.
surviving_pieces as (
    select *, sum(seconds) over (partition by run_id order by attempt, superseded, stretch) / 3600 as hours
    from pieces
    qualify not superseded
),

-- A piece with no measure of its own counts at the size of its neighbour.
counted_pieces as (
    select
        *,
        (last_step - coalesce(lag(last_step) over in_order, first_step)) * coalesce(
            first_value(tokens / measured_updates ignore nulls)
                over (in_order rows between current row and unbounded following),
            last_value(tokens / measured_updates ignore nulls) over in_order
        ) as estimated_tokens
    from surviving_pieces
    window in_order as (partition by run_id order by attempt, stretch)
)

select
    name,
    max(last_step) as step,
    sum(losses) / sum(loss_lines) as loss,
    sum(rates) / sum(rate_lines) as lr,
    round(sum(tokens) / sum(measured_updates))::bigint as tokens_per_update,
    round(sum(sum(estimated_tokens)) over (partition by run_id order by stretch))::bigint as tokens_seen,
    max(hours) as hours,
    run_id
from counted_pieces
inner join matching_runs using (run_id)
group by name, run_id, stretch
order by name, stretch
