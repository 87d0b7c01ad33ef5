-- One row per attempt: each process with its run, its place in it, and the offset of its steps.
-- key: run_id, attempt
select
    run_id,
    processes.* replace (
        run_toolkit as toolkit,
        coalesce(copy.source, processes.source) as source,
        coalesce(copy.path, processes.path) as path,
        coalesce(copy.line, processes.line) as line,
        coalesce(processes.model, model_of(processes.loaded)) as model
    ),
    attempt,
    step_offset,
    overwrites_step,
    reason as joined_by,
    followed
from processes
inner join memberships using (process)
inner join run_ids using (root)
left join (select launch as process, not closes_file as followed from located_launches) using (process)
left join own_copies as copy on process = copy.original
