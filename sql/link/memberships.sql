-- Each process with the `root` that stands for its run, its place in the run, and the process that it branched from.
-- key: process
with links as materialized (
    select process, predecessor, false as branches, null as checkpoint_step, 'joined in the config' as reason
    from joined_by_user
    union all
    select *, 'one history holds both' from joined_by_history anti join joined_by_user using (process)
    union all
    from predecessors anti join joined_by_user using (process) anti join joined_by_history using (process)
),

of_runs as materialized (
    select process as node, if(branches, null, predecessor) as parent from processes left join links using (process)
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
left join overwrites using (process)
