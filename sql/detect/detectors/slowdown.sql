-- Tokens per second fall sharply and stay down for ten progress lines or more, or sink steadily through an attempt.
-- Windows that hold a start, a validation or a save are left out, unless that is the usual window.
-- severity: warning if it cost much time; info if not, or if a change of batch, devices or model explains it.
-- needs: slowdowns
with moves as (
    select run_id, first_step, last_step, host
    from attempts
    where first_step is not null
    qualify host != lag(host) over (partition by run_id order by attempt)
),

moved_slowdowns as (
    select slowdowns.run_id, expected, arg_max(host, (moves.first_step, host)) as new_host
    from slowdowns
    inner join moves on slowdowns.run_id = moves.run_id and first.shown_at between moves.first_step and moves.last_step
    where list_contains(first.aligned_with, 'restart')
    group by slowdowns.run_id, expected
)

select
    run_id,
    if(expected, 'expected', '') as incident,
    severity,
    steps[1] as step,
    end_step,
    steps,
    first.shown_at,
    'tgt_tok_s' as metric,
    exp(first.before) as before,
    exp(first.after) as after,
    first.aligned_with,
    case
        when len(first.reasons) = 1 and expected then first.reasons[1]
        when first.aligned_with = ['restart'] then 'restart'
    end as likely_cause,
    concat(
        format(
            'Speed {} {} ({} -> {} tokens/s) {}', if(first.gradual, 'sinks gradually by', 'falls'),
            relative(before, after), figure(before), figure(after),
            if(first.gradual, format('from step {} to {}', step, first.gradual_step), format('at step {}', step))
        ),
        if(len(steps) > 1, ', and again at ' || step_list(steps[2:]), null),
        if(first.after - lowest >= getvariable('slowdown.min_size'), ', at worst to ' || figure(exp(lowest)), null),
        case
            when first.gradual then '.'
            when end_step is null then '. It has not recovered.'
            else format('. It recovers after step {}.', end_step)
        end,
        ' That cost ' || duration(lost) || '.',
        case
            when first.out_of_memory then ' A batch ran out of memory there.'
            when expected then format(' The {} changed there.', array_to_string(first.reasons, ' and '))
            when new_host is not null then format(' It came with a move to {}.', new_host)
            when list_contains(first.aligned_with, 'restart') then ' It came with a restart.'
        end
    ) as summary,
    case
        when expected then null
        when first.gradual
            then 'Watch the memory of the process and the heat of the GPU. A restart shows whether it is a leak.'
        when first.out_of_memory
            then 'The GPU''s memory is full. Restart with a smaller <batch_size> and a larger <accumulation>.'
        when new_host is not null then 'Ask the scheduler for the faster kind of host.'
        when list_contains(first.aligned_with, 'restart')
            then 'Compare the machine and GPUs with those of the attempt before.'
        else 'Look for another job on the GPU or the CPU, a slow disk, or a GPU that is too hot or out of memory.'
    end as advice
from slowdowns
left join moved_slowdowns using (run_id, expected)
