-- What do the training curves look like? A few points a run, each the mean of its stretch, against steps, tokens and
-- hours.
-- $run text: Only runs with this in their name or path, or with this id.
-- $points count = 20: Points for each run.
with stretches as (
    select *, ntile($points) over (partition by run_id order by attempt, step) as stretch
    from timeline
    where not superseded and run_id in (select run_id from runs where run_matches(runs, $run))
)

select
    name,
    max(step) as step,
    avg(loss) as loss,
    avg(lr) as lr,
    round(avg(tokens_per_update))::bigint as tokens_per_update,
    round(max(tokens_seen))::bigint as tokens_seen,
    max(stretches.hours) as hours,
    run_id
from stretches
inner join runs using (run_id)
group by name, run_id, stretch
order by name, stretch
