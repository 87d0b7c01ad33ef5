-- One row per epoch, shard, stage or accumulation that the log announces. Epochs that end between the same two progress
-- lines share a step, and make one row.
-- key: run_id, attempt, step, key
-- needs: markers where kind in ('epoch', 'shard', 'stage', 'accumulation')
-- columns: run_id run_key, attempt integer, step bigint, path varchar, line bigint, what varchar, key varchar,
-- columns: after varchar, before varchar
with announcements as (
    select
        run_id,
        attempt,
        step,
        arg_min(path, (line, path)) as path,
        min(line) as line,
        case kind when 'stage' then 'data' when 'accumulation' then 'batch' else 'epoch' end as what,
        kind as key,
        max(coalesce(detail, if(kind = 'accumulation', number::varchar, null))) as after
    from markers
    where kind in ('epoch', 'shard', 'stage', 'accumulation') and step > 0
    group by run_id, attempt, step, kind
)

select *, lag(after) over (partition by run_id, key order by attempt, step) as before
from announcements
qualify what = 'epoch' or before is distinct from after
