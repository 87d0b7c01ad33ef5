-- One row per run with falls in speed that a change makes `expected`, and one for those that nothing explains.
-- Speeds are on the log scale, and `lost` is in seconds.
-- key: run_id, expected
-- needs: block_speeds where falls; sinking_speeds
-- columns: run_id run_key
with onsets as (
    select *, falls and lag(falls) over (partition by run_id order by block) is not true as begins
    from block_speeds
    where run_id in (select run_id from block_speeds where falls)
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

located_episodes as (
    select episodes.* exclude (near), step as shown_at, previous_step as step
    from (
        select *, unnest(range(block_lines() * onset - 3, block_lines() * (onset + 1)))::integer as near from episodes
    ) as episodes
    inner join curve_points on episodes.run_id = curve_points.run_id and near = point
    where before - log_speed >= getvariable('slowdown.min_size') * 0.75
    qualify row_number() over (partition by episodes.run_id, onset order by near) = 1
),

-- The first line after a restart has no speed, so the fall shows one line later.
possible_causes as (
    select run_id, step, topics, false as out_of_memory, suspects = ['batch'] and weight = 2 as resized
    from change_points
    union all
    select run_id, step, [], true, false from markers where kind = 'skipped_batch'
),

explained_episodes as (
    select
        located_episodes.*,
        list_sort(list_distinct(flatten(list(topics)))) as aligned_with,
        bool_or(out_of_memory) as out_of_memory,
        bool_or(resized) as resized,
        costly(lost, any_value(learning.seconds)) as costly
    from located_episodes
    left join learning using (run_id)
    left join possible_causes
        on located_episodes.run_id = possible_causes.run_id
        and possible_causes.step between located_episodes.step - 3 * (shown_at - located_episodes.step) and shown_at
    group by located_episodes.run_id, onset, before, after, end_step, lost, shown_at, located_episodes.step
),

expected_episodes as (
    select
        * exclude (resized),
        list_filter(['model', 'precision', 'devices', 'batch'], lambda topic: list_contains(aligned_with, topic))
            as reasons,
        coalesce((len(reasons) > 0 and list_contains(aligned_with, 'restart')) or resized, false) as expected
    from explained_episodes
),

-- Where the speed sinks all through an attempt, its sharper stretches are part of that.
all_episodes as (
    select sharp.*, false as gradual
    from expected_episodes as sharp
    anti join sinking_speeds as sinking
        on sharp.run_id = sinking.run_id and sharp.step between sinking.step and sinking.last_step
    union all by name
    select
        run_id, step, step as shown_at, before, after, lost, true as gradual, false as expected,
        sinking.last_step as gradual_step,
        if(attempt < attempts, sinking.last_step, null) as end_step,
        costly(lost, learning.seconds) as costly
    from sinking_speeds as sinking
    inner join runs using (run_id)
    left join learning using (run_id)
),

-- Once an episode has been costly, the cheap ones are left out.
notable_episodes as (
    select *
    from all_episodes
    qualify out_of_memory or costly is not distinct from bool_or(costly) over (partition by run_id, expected)
)

select
    run_id,
    expected,
    list(step order by step) as steps,
    arg_min(notable_episodes, step) as first,
    arg_max_null(end_step, step) as end_step,
    sum(lost) as lost,
    min(after) as lowest,
    if(bool_or(costly) and not expected, 'warning', 'info') as severity
from notable_episodes
group by run_id, expected
having bool_or(costly) or sum(lost) >= getvariable('stall.min_seconds')
