-- The loss turned NaN or infinite, or left its best and stayed away, even if the run then "finished".
-- severity: critical; warning if the loss came back in the end; info if a later attempt went back to before it.
-- needs: diverged_runs
select
    run_id,
    '' as incident,
    severity,
    attempt,
    latest_attempt,
    step,
    end_step,
    'loss' as metric,
    'up' as direction,
    plain_loss(diverged.before) as before,
    if(broken_step is null, plain_loss(diverged.after), null) as after,
    change.topics as aligned_with,
    if(len(change.suspects) = 1, change.suspects[1], null) as likely_cause,
    concat(
        case
            when by_trainer then format('The trainer gave up on a diverged loss after step {}.', step)
            when broken_step = step then format('Training loss is NaN or infinite from step {}.', step)
            else format(
                'Training loss leaves its best ({}) at step {} and {}.', loss_figure(diverged.before), step,
                case
                    when broken_step is not null then format('is NaN or infinite from step {}', broken_step)
                    when end_step is null then format(
                        'stays away: it {} {}', if(status = 'running', 'is now', 'ends at'), loss_figure(diverged.after)
                    )
                    else format('stays away until step {}, reaching {}', end_step, loss_figure(diverged.after))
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
        if(
            precision = 'fp16' and (by_trainer or broken_step = step),
            format(
                'It trains in fp16, the first suspect for a NaN after a calm curve: {}. ',
                coalesce(tips['wider_precision'], 'set <precision> to bf16 or fp32')
            ),
            null
        ),
        case
            when end_step is not null then 'The loss has come back. Next time train'
            when saved_step is not null then format('Go back to the checkpoint of step {}', saved_step)
            when had_checkpoint then 'The earlier checkpoints were overwritten, deleted or already ruined. Start again'
            else 'The log shows no earlier checkpoint. Start again'
        end,
        if(precision = 'fp16' and (by_trainer or broken_step = step), '. If the NaN returns, train with ', ' with '),
        calmer,
        '.',
        if(end_step is null and saved_step is not null, ' ' || tips['go_back'], null)
    ), null) as advice,
    if(by_trainer, ending.end_path, null) as path,
    if(by_trainer, ending.end_line, null) as line
from diverged_runs as diverged
inner join run_advice using (run_id)
