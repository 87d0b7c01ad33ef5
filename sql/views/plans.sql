-- One row per unfinished run, with its latest pace and what is set to end it. `forecasts` has where it is expected to
-- end.
with unfinished_runs as (
    select run_id, last_step, planned_steps, best_step from runs where status not in ('finished', 'stopped_early')
),

unfinished_steps as not materialized (
    from steps semi join unfinished_runs using (run_id)
),

-- A limit in epochs becomes one in steps once the log shows how long an epoch is.
epoch_limits as (
    select run_id, min(try_cast(rtrim(value, 'e') as bigint)) as epoch_limit
    from config
    semi join unfinished_runs using (run_id)
    semi join run_settings using (run_id, attempt)
    where starts_with(key, 'after') and regexp_matches(key || '=' || value, '^after(-epochs=[1-9]\d*|=[1-9]\d*e)$')
    group by run_id
),

epoch_ends as (
    select run_id, try_cast((epoch_limit - epochs_done) * steps_per_epoch as bigint) as steps_left
    from epochs
    inner join epoch_limits using (run_id)
),

-- A trainer that counts stalled validations stops on the first metric that it prints.
stalls as (
    select run_id, arg_min(stalled, (-place_in_run(attempt, step), line)) as stalled, max(step) as last_scored
    from validations
    semi join unfinished_runs using (run_id)
    where not superseded
    group by run_id
)

select
    run_id,  -- The run.
    seconds_per_update,  -- Over its last 200 progress lines, pauses included.
    least(planned_steps, last_step + steps_left) as planned_end,  -- The step at which it is set to end, also by epochs.
    early_stopping,  -- As in `settings`.
    positive(early_stopping - coalesce(stalled, (last_scored - best_step) // valid_every))::bigint
        as stalls_left,  -- Further validations without a gain that would end it.
    try(last_scored + stalls_left * valid_every) as earliest_stop  -- The step at which they would have passed.
from unfinished_runs
left join recent_paces('unfinished_steps', 200) using (run_id)
left join run_settings using (run_id)
left join epoch_ends using (run_id)
left join stalls using (run_id)
