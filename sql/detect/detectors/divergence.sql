-- The loss turned NaN or infinite, or left its best and stayed away, even if the run then "finished".
-- severity: critical; warning if the loss came back in the end; info if a later attempt went back to before it.
with aborted as (
    select run_id, arg_max(attempts, attempt) as ending from attempts where ended_by = 'divergence' group by run_id
),

undone as (
    select run_id, min(step) as step, min(attempt) as attempt
    from steps
    where not isfinite(loss) and superseded
    group by run_id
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

checkpoints as (
    select run_id, max(events.step) as saved_step
    from onsets
    inner join events using (run_id)
    where kind = 'save' and events.step <= good_step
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
    run_id,
    '' as incident,
    case when stands is not true then 'info' when end_step is null then 'critical' else 'warning' end as severity,
    attempt,
    step,
    end_step,
    'loss' as metric,
    'up' as direction,
    plain_loss(onsets.before) as before,
    if(broken_step is null, plain_loss(onsets.after), null) as after,
    change.topics as aligned_with,
    if(len(change.suspects) = 1, change.suspects[1], null) as likely_cause,
    concat(
        case
            when by_trainer then format('The trainer gave up on a diverged loss after step {}.', step)
            when broken_step = step then format('Training loss is NaN or infinite from step {}.', step)
            else format(
                'Training loss leaves its best ({}) at step {} and {}.', loss_figure(onsets.before), step,
                case
                    when broken_step is not null then format('is NaN or infinite from step {}', broken_step)
                    when end_step is null then format(
                        'stays away: it {} {}', if(status = 'running', 'is now', 'ends at'), loss_figure(onsets.after)
                    )
                    else format('stays away until step {}, reaching {}', end_step, loss_figure(onsets.after))
                end
            )
        end,
        ' Changed just before: ' || array_to_string(change.described[:5], '; ') || '.',
        case
            when stands is not true then ' A later attempt went back and got past it.'
            when seconds > 0 then format(
                ' The run {} for {} steps ({}).', if(status = 'running', 'has gone on', 'went on'), last_step - step,
                duration(seconds)
            )
        end
    ) as summary,
    if(stands, concat(
        if(status = 'running' and end_step is null, 'Stop the run. ', null),
        case
            when end_step is not null then 'The loss has come back. Next time train'
            when saved_step is not null then format('Go back to the checkpoint of step {}', saved_step)
            else 'The log shows no earlier checkpoint. Start again'
        end,
        ' with a lower <learning_rate> or a longer <warmup_steps>, and set <clip_norm>.'
    ), null) as advice,
    if(by_trainer, ending.end_path, null) as path,
    if(by_trainer, ending.end_line, null) as line
from onsets
left join wasted using (run_id)
left join checkpoints using (run_id)
left join causes using (run_id)
