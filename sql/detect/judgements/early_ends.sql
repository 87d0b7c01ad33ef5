-- One row per run that ended inside its warm-up, or while it was `improving`: its validation loss fell from `before`
-- to `after` in the last part of the run.
-- key: run_id
-- needs: runs where status in ('finished', 'stopped_early')
-- columns: run_id run_key
with endings as (
    select
        run_id,
        status,
        runs.last_step,
        warmup_steps,
        arg_max(loss, point) as after,
        min(loss) as lowest,
        -- The best loss until then, since the one at that step may be the crest of a swing.
        min(loss) filter (step <= late_step) as before,
        max(step) filter (step <= late_step) as since
    from (
        select run_id, status, last_step, last_step * (1 - getvariable('stopped_early.last_share')) as late_step
        from runs
    ) as runs
    inner join learning using (run_id)
    left join validation_points using (run_id)
    where status in ('finished', 'stopped_early') and not guessing
    group by run_id, status, runs.last_step, warmup_steps
)

select
    *,
    log_loss(before) - log_loss(after) >= getvariable('stopped_early.min_gain')
    and after = lowest and since >= last_step / 2 as improving
from endings
where improving or last_step < warmup_steps
