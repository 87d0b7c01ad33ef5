-- Tokens per second fall sharply and stay down for ten progress lines or more. Windows that hold a start, a
-- validation or a save are left out.
-- severity: warning if it cost much time; info if not, or if a change of batch, devices or model explains it.
with judged as (
    select
        run_id,
        block,
        last_step,
        speed,
        seconds,
        avg(speed) over (own rows between 11 preceding and 2 preceding) as usual,
        usual - greatest(speed, lead(speed) over own) >= getvariable('slowdown.min_size')
        and lead(speed) over own is not null as falls
    from curve_blocks
    where speed is not null
    window own as (partition by run_id order by block)
),

onsets as (
    select *, falls and lag(falls) over (partition by run_id order by block) is not true as begins
    from judged
    where run_id in (select run_id from judged where falls)
),

stretches as (
    select
        *,
        max(block) filter (begins) over own as onset,
        last_value(if(begins, usual, null) ignore nulls) over own as before
    from onsets
    window own as (partition by run_id order by block rows unbounded preceding)
),

-- An episode lasts until the speed is halfway back.
episodes as (
    select
        run_id,
        onset,
        any_value(before) as before,
        avg(speed) as after,
        if(max(block) < any_value(last_block), max(last_step), null) as end_step,
        sum(seconds * (1 - exp(speed - before))) as lost
    from (
        select *, max(block) over (partition by run_id) as last_block
        from stretches
        where onset is not null
        qualify
            bool_and(before - speed >= getvariable('slowdown.min_size') / 2)
                over (partition by run_id, onset order by block)
    )
    group by run_id, onset
),

located as (
    select episodes.* exclude (near), step as shown_at, previous_step as step
    from (select *, unnest(range(5 * onset - 3, 5 * onset + 5))::integer as near from episodes) as episodes
    inner join curve_points on episodes.run_id = curve_points.run_id and near = point
    where before - log_speed >= getvariable('slowdown.min_size') * 0.75
    qualify row_number() over (partition by episodes.run_id, onset order by near) = 1
),

-- The first line after a restart has no speed, so the fall shows one line later.
happenings as (
    select run_id, step, topics, false as out_of_memory, suspects = ['batch'] and weight = 2 as resized
    from change_points
    union all
    select run_id, step, [], true, false from events where kind = 'skipped_batch'
),

explained as (
    select
        located.*,
        list_sort(list_distinct(flatten(list(topics)))) as aligned_with,
        bool_or(out_of_memory) as out_of_memory,
        list_filter(['model', 'precision', 'devices', 'batch'], lambda topic: list_contains(aligned_with, topic))
            as reasons,
        coalesce((len(reasons) > 0 and list_contains(aligned_with, 'restart')) or bool_or(resized), false) as expected,
        costly(lost, any_value(learning.seconds)) as costly
    from located
    left join learning using (run_id)
    left join happenings
        on located.run_id = happenings.run_id
        and happenings.step between located.step - 3 * (shown_at - located.step) and shown_at
    group by located.run_id, onset, before, after, end_step, lost, shown_at, located.step
),

-- Once an episode has been costly, the trifling ones are left out.
kept as (
    select *
    from explained
    qualify out_of_memory or costly is not distinct from bool_or(costly) over (partition by run_id, expected)
),

incidents as (
    select
        run_id,
        expected,
        list(step order by step) as steps,
        arg_min(kept, step) as first,
        arg_max_null(end_step, step) as end_step,
        sum(lost) as lost,
        bool_or(costly) as costly
    from kept
    group by all
)

select
    run_id,
    if(expected, 'expected', '') as incident,
    if(costly and not expected, 'warning', 'info') as severity,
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
from incidents
where costly or lost >= getvariable('stall.min_seconds')
