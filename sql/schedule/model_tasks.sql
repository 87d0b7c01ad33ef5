-- One row per task, with its runs and the shards that hold their raw rows. Tasks have about equal weight, and every
-- worker gets as many, unless planning the SQL once more would cost more than sharing saves.
-- key: run_ids
with sizes as (
    select
        sum(weight) as total,
        total / getvariable('weight') as full_tasks,
        least(getvariable('workers') * ceil(full_tasks / getvariable('workers')), ceil(4 * full_tasks)) as tasks
    from due_runs
),

-- A branch is compared with its parent, so a family stays in one task.
family_tasks as (
    select
        unnest(list(run_id)) as run_id,
        floor((sum(sum(weight)) over (order by min(first_source), family_id) - sum(weight) / 2) / total * tasks) as task
    from due_runs
    cross join sizes
    group by family_id, total, tasks
)

select list(distinct run_id order by run_id) as run_ids, list(distinct shard) as raw_shards
from (select run_id, source from pieces union all select run_id, config_source from attempt_configs)
inner join family_tasks using (run_id)
inner join sources using (source)
group by task
order by task
