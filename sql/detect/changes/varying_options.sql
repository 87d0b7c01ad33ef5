-- The rows of `config` for the options that differ between the attempts of a run. Nearly all others are the same.
-- key: run_id, attempt, key
-- needs: attempts where attempt != 1
-- columns: run_id run_key, attempt integer, key varchar, value varchar, origin varchar, path varchar, line bigint
select *
from config
semi join (
    select run_id, key
    from config
    semi join (from attempts where attempt != 1) using (run_id)
    group by run_id, key
    having min(hash(value)) != max(hash(value))
) using (run_id, key)
