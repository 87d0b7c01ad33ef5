-- Tokens per second fall sharply and stay down for ten progress lines or more. Windows that hold a start, a
-- validation or a save are left out.
-- severity: warning if it cost much time; info if not, or if a change of batch, devices or model explains it.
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
            'Speed falls {} ({} -> {} tokens/s) at step {}',
            relative(before, after),
            figure(before),
            figure(after),
            step
        ),
        if(len(steps) > 1, ', and again at ' || step_list(steps[2:]), null),
        if(end_step is null, '. It has not recovered.', format('. It recovers after step {}.', end_step)),
        ' That cost ' || duration(lost) || '.',
        case
            when first.out_of_memory then ' A batch ran out of memory there.'
            when expected then format(' The {} changed there.', array_to_string(first.reasons, ' and '))
            when list_contains(first.aligned_with, 'restart') then ' It came with a restart.'
        end
    ) as summary,
    case
        when expected then null
        when first.out_of_memory
            then 'The GPU''s memory is full. Restart with a smaller <batch_size> and a larger <accumulation>.'
        when list_contains(first.aligned_with, 'restart')
            then 'Compare the machine and GPUs with those of the attempt before.'
        else 'Look for another job on the GPU or the CPU, a slow disk, or a GPU that is too hot or out of memory.'
    end as advice
from slowdowns
