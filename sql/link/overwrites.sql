-- Each start from scratch that writes over the checkpoints of the last run that used its path, with the step that run
-- had reached. The tasks of a sweep do not count.
-- key: process
-- needs: processes where position > 1 and not continues and not idle
-- columns: process bigint, overwrites_step bigint
with writers as materialized (
    select
        process, position, source, continues, reached, started_at, ended_at, data, array_task,
        hash(family, if(absolute, home, folder), model) as target
    from process_facts
    where model is not null and not tensorboard and not idle
)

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
