-- One row per run, with the shard that holds its rows, or the cause if it could not be modelled.
-- key: run_id
with places as (
    select run_id, coalesce(new_shard, shard) as shard, failure
    from stored_runs
    anti join due_runs using (run_id)
    left join moved_shards using (shard)
    union all
    select run_id, shard, failure from placed_runs
)

select run_index.*, shard, failure
from run_index
inner join places using (run_id)
