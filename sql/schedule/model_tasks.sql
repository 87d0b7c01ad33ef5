-- One row per task, with its runs and the shards that hold their raw rows. Tasks have about equal weight, and every
-- worker gets as many, unless planning the SQL once more would cost more than sharing saves.
with sizes as (
    select
        sum(weight) as total,
        total / getvariable('weight') as full_tasks,
        least(getvariable('workers') * ceil(full_tasks / getvariable('workers')), ceil(4 * full_tasks)) as tasks
    from due_runs
),

run_tasks as (
    select run_id, floor((sum(weight) over (order by first_source, run_id) - weight / 2) / total * tasks) as task
    from due_runs
    cross join sizes
)

select list(distinct run_id order by run_id) as run_ids, list(distinct shard) as raw_shards
from (select run_id, source from pieces union all select run_id, config_source from attempt_configs)
inner join run_tasks using (run_id)
inner join sources using (source)
group by task
order by task
