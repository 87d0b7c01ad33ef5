-- One row per run that has diverged by its curve or by the trainer's word, with the last checkpoint and the last change
-- before it. The divergence `stands` unless a later attempt went back to before it.
-- key: run_id
-- needs: divergences; nan_lines; attempts where ended_by = 'divergence'
-- columns: run_id run_key
with aborted as (
    select run_id, arg_max(endings, attempt) as ending
    from (select run_id, attempt, last_step, end_path, end_line from attempts where ended_by = 'divergence') as endings
    group by run_id
),

-- An attempt that is NaN from its first line has inherited that, unless no attempt was NaN before it.
nan_attempts as (
    select run_id, coalesce(max(attempt) filter (began_finite), min(attempt)) as latest_nan_attempt
    from (
        select run_id, attempt, arg_min(isfinite(loss), step) as began_finite
        from steps
        semi join nan_lines using (run_id)
        group by run_id, attempt
        having not arg_max(isfinite(loss), step)
    )
    group by run_id
),

undone as (
    select run_id, min(step) as step, min(attempt) as attempt from nan_lines where superseded group by run_id
),

onsets as (
    select
        run_id,
        coalesce(divergences.step, undone.step, ending.last_step, 0) as step,
        coalesce(good_step, undone.step - 1, ending.last_step) as good_step,
        divergences.run_id is not null or ending.attempt = runs.attempts as stands,
        divergences.run_id is null and undone.run_id is null as by_trainer,
        if(divergences.run_id is null, undone.step, broken_step) as broken_step,
        if(divergences.run_id is null, undone.attempt, null) as attempt,
        end_step,
        before,
        after,
        ending,
        runs.last_step,
        status
    from divergences
    full join undone using (run_id)
    full join aborted using (run_id)
    inner join runs using (run_id)
),

wasted as (
    select run_id, sum(seconds) as seconds
    from onsets
    inner join curve_blocks using (run_id)
    where stands and end_step is null and curve_blocks.first_step >= step
    group by run_id
),

earlier_checkpoints as (
    select run_id, max(checkpoints.step) filter (usable) as saved_step, true as had_checkpoint
    from onsets
    inner join checkpoints using (run_id)
    where checkpoints.step <= good_step
    group by run_id
),

-- A change counts if it came after the last good step, or if the loss had not yet settled after it.
causes as (
    select onsets.run_id, arg_max(change_points, change_points.step) as change
    from onsets
    inner join change_points using (run_id)
    left join loss_moves as moves on onsets.run_id = moves.run_id and change_points.step = moves.step and moved
    where change_points.step <= onsets.step and coalesce(settled_step, change_points.step) >= good_step
    group by onsets.run_id
)

select
    onsets.*,
    case when stands is not true then 'info' when end_step is null then 'critical' else 'warning' end as severity,
    greatest(latest_nan_attempt, ending.attempt) as latest_attempt,
    seconds,
    saved_step,
    had_checkpoint,
    change
from onsets
left join nan_attempts using (run_id)
left join wasted using (run_id)
left join earlier_checkpoints using (run_id)
left join causes using (run_id)
