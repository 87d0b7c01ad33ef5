-- How long will each unfinished run take to its planned end? At the pace of its last progress lines, pauses included.
-- $run text: Only runs with this in their name or path, or with this id.
-- $lines count = 200: Progress lines that give the pace.
with unfinished as (
    select * from runs where run_matches(runs, $run) and status not in ('finished', 'stopped_early')
),

timed as not materialized (
    select run_id, attempt, step, seconds, updates
    from steps
    semi join unfinished using (run_id)
    where seconds is not null and updates > 0 and pause is distinct from 'start'
),

latest as (
    select run_id, attempt, max(step) as last_step
    from timed
    group by run_id, attempt
    qualify attempt = max(attempt) over (partition by run_id)
),

-- A line's own window tells how many lines from the end it is, so nothing has to be sorted.
paces as (
    select run_id, sum(seconds) / sum(updates) as seconds_per_update
    from timed
    inner join latest using (run_id, attempt)
    where last_step - step < $lines * updates
    group by run_id
),

-- Marian can be set to end after a number of epochs, which its own epochs turn into steps.
epoch_limits as (
    select run_id, min(try_cast(rtrim(value, 'e') as bigint)) as epochs
    from config
    semi join unfinished using (run_id)
    semi join run_settings using (run_id, attempt)
    where regexp_matches(key || '=' || value, '^after(-epochs=[1-9]\d*|=[1-9]\d*e)$')
    group by run_id
),

epoch_ends as (
    select run_id, round((epoch_limits.epochs - epochs_done) * steps_per_epoch)::bigint as steps_left
    from epochs
    semi join unfinished using (run_id)
    left join epoch_limits using (run_id)
),

-- Marian stops once its first metric has stalled early_stopping times.
stalls as (
    select run_id, arg_min(stalled, (-place_in_run(attempt, step), line)) as stalled
    from validations
    semi join unfinished using (run_id)
    group by run_id
)

select
    unfinished.name,
    status,
    last_step,
    least(planned_steps, last_step + steps_left) as end_step,
    if(end_step > last_step, (end_step - last_step) * seconds_per_update / 3600, null) as hours_left,
    if(status = 'running', date_trunc('minute', try(ended_at + to_seconds(hours_left * 3600))), null) as ends_at,
    if(stalled < early_stopping, early_stopping - stalled, null) as stalls_left,
    stalls_left * valid_every * seconds_per_update / 3600 as hours_to_early_stop,
    seconds_per_update,
    run_id
from unfinished
inner join paces using (run_id)
left join run_settings using (run_id)
left join epoch_ends using (run_id)
left join stalls using (run_id)
order by status != 'running', hours_left nulls last, unfinished.name
