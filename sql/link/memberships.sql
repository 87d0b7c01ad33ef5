-- Each process with the `root` that stands for its run, its place in the run, and the process that it branched from.
-- key: process
with joined_by_user as (
    select
        process,
        first(process) over (partition by joined_group order by try, position) as predecessor
    from (select process, min(joined_group) as joined_group from presences group by process)
    inner join process_facts using (process)
    where joined_group is not null
    qualify process != predecessor
),

-- A history holds the lines of all the processes that its model went through.
joined_by_history as materialized (
    select
        own.process,
        arg_min(earlier.process, not leads) as predecessor,
        not bool_or(follows_own) as branches,
        min(base_step) as checkpoint_step
    from (
        select history, teller, first_step, base_step, leads from history_matches where is_own
        union all
        select history, teller, null, null, true from history_segments where history = teller
    ) as tellers
    inner join (
        select history, first_step, previous_teller, follows_own
        from history_segments
        left join (select history, teller, first_step from history_matches) using (history, teller)
    ) as segments on tellers.history = segments.history and tellers.first_step is not distinct from segments.first_step
    inner join process_launches as own on teller = own.launch
    inner join process_launches as earlier on previous_teller = earlier.launch
    where own.process != earlier.process and own.process not in (select process from presences where separate)
    group by own.process
),

links as materialized (
    select process, predecessor, false as branches, null as checkpoint_step, 'joined in the config' as reason
    from joined_by_user
    union all
    select *, 'one history holds both' from joined_by_history anti join joined_by_user using (process)
    union all
    from predecessors anti join joined_by_user using (process) anti join joined_by_history using (process)
),

of_runs as materialized (
    select process as node, if(branches, null, predecessor) as parent from processes left join links using (process)
),

-- A start from scratch writes over the checkpoints of the last run that used the path, unless that is a sweep's task.
writers as materialized (
    select
        process, position, source, continues, reached, started_at, ended_at, data, array_task,
        hash(family, if(absolute, home, folder), model) as target
    from process_facts
    where model is not null and not tensorboard and not idle
),

overwritten as (
    select process, former.reached as overwrites_step
    from (
        select
            *,
            lag({source: source, reached: reached, ended_at: ended_at, data: data, array_task: array_task})
                over (partition by target order by position) as former
        from writers
        where target in (
            select target from writers group by target having min(position) < max(if(continues, null, position))
        )
    )
    where not continues and (source = former.source or (
        seconds_between(former.ended_at, started_at) between 0 and 30 * 86400
        and (data = former.data) is not false and (array_task = former.array_task) is not false
    ) is not false)
)

select
    process,
    root,
    row_number() over (partition by root order by position)::integer as attempt,
    coalesce(sum(resume_step) filter (resets_counter) over (partition by root order by position), 0)::bigint
        as step_offset,
    min(toolkit) over (partition by root) as run_toolkit,
    position,
    if(branches, predecessor, null) as parent_process,
    checkpoint_step,
    reason,
    overwrites_step
from (select process, position, toolkit, resume_step, resets_counter from processes)
inner join roots(of_runs) on process = node
left join links using (process)
left join overwritten using (process)
