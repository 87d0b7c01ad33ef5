-- One row per run in `divergence_onsets`, with what it has cost, and the last checkpoint and the last change before it.
-- key: run_id
-- needs: divergence_onsets
-- columns: run_id run_key
with nan_attempts as (
    -- An attempt that is NaN from its first line has inherited that, unless no attempt was NaN before it.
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

wasted_time as (
    select run_id, sum(seconds) as seconds
    from divergence_onsets as onsets
    inner join curve_blocks using (run_id)
    where stands and end_step is null and curve_blocks.first_step >= step
    group by run_id
),

earlier_checkpoints as (
    select run_id, max(checkpoints.step) filter (usable) as saved_step, true as had_checkpoint
    from divergence_onsets as onsets
    inner join checkpoints using (run_id)
    where checkpoints.step <= good_step
    group by run_id
),

-- A change counts if it came after the last good step, or if the loss had not yet settled after it.
causes as (
    select onsets.run_id, arg_max(change_points, change_points.step) as change
    from divergence_onsets as onsets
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
from divergence_onsets as onsets
left join nan_attempts using (run_id)
left join wasted_time using (run_id)
left join earlier_checkpoints using (run_id)
left join causes using (run_id)
