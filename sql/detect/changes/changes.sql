-- One row per thing that changed at a step, and per size of the batch that swings with the loss. The latter is placed
-- at a crest of the loss, and goes from its value in the troughs to that at the crests. What a start changed before it
-- failed is listed too, though it never touched the model.
-- key: run_id, attempt, step, key, origin
select * from step_changes
union all by name
select * exclude (trained) from configured_changes where not trained
union all by name
select run_id, attempt, step, path, line, 'batch' as what, key, before, after, 'measured' as origin
from (
    select run_id, step, unnest(batch_swings, recursive := true) from periods where batch_swings is not null
) as swinging
inner join (select run_id, attempt, step, path, line from steps where not superseded) using (run_id, step)
anti join step_changes using (run_id, step, key)
