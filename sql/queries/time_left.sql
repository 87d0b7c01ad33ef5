-- How long will each unfinished run take to its planned end? At the pace of its last progress lines, pauses included.
-- $run text: Only runs with this in their name or path, or with this id.
-- $lines count = 200: Progress lines that give the pace.
with unfinished as (
    select * from runs where run_matches(runs, $run) and status not in ('finished', 'stopped_early')
),

latest as (
    select
        run_id,
        arg_max({'attempt': attempt, 'seconds': seconds, 'updates': updates}, place_in_run(attempt, step), $lines)
            as lines
    from steps
    semi join unfinished using (run_id)
    where seconds is not null and updates > 0 and pause is distinct from 'start'
    group by run_id
),

paces as (
    select
        run_id,
        list_sum([line.seconds for line in lines if line.attempt = lines[1].attempt])
        / list_sum([line.updates for line in lines if line.attempt = lines[1].attempt]) as seconds_per_update
    from latest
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
    least(planned_steps, last_step + round((epoch_limits.epochs - epochs_done) * steps_per_epoch)::bigint) as end_step,
    if(end_step > last_step, (end_step - last_step) * seconds_per_update / 3600, null) as hours_left,
    if(status = 'running', date_trunc('minute', try(ended_at + to_seconds(hours_left * 3600))), null) as ends_at,
    if(stalled < early_stopping, early_stopping - stalled, null) as stalls_left,
    stalls_left * valid_every * seconds_per_update / 3600 as hours_to_early_stop,
    seconds_per_update,
    run_id
from unfinished
inner join paces using (run_id)
left join run_settings using (run_id)
left join epoch_limits using (run_id)
left join epochs using (run_id)
left join stalls using (run_id)
order by status != 'running', hours_left nulls last, unfinished.name
