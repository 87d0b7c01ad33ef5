-- One row per shard that holds runs which have changed or gone, with those runs and the number of its others.
-- key: shard
select
    shard,
    list(run_id) filter (run_index.run_id is null) as run_ids,
    count(run_index.run_id) as others
from stored_runs
left join run_index using (run_id, signature)
group by shard
having others < count(*)
