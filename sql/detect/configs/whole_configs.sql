-- One row per attempt that has a config or a dump, for the rules that are written in Python. Attempts with equal
-- options have one `checksum`, and only one of them has the options: the `keys` and `values` that are given, and
-- the defaults.
-- key: run_id, attempt
-- materialized: view
with options as not materialized (
    select run_id, attempt, key, value, origin = 'default' as is_default
    from config
    -- Half of a dump is options that are off.
    where not starts_with(key, 'reported.') and (origin != 'log' or value != 'false')
),

checksums as (
    select run_id, attempt, hash(sum(hash(hash(key, value, is_default)))) as checksum
    from options
    group by run_id, attempt
),

lists as (
    select
        run_id,
        attempt,
        list(key) filter (not is_default) as keys,
        list(value) filter (not is_default) as values,
        list(key) filter (is_default) as default_keys,
        list(value) filter (is_default) as default_values
    from options
    semi join (select distinct on (checksum) * from checksums) using (run_id, attempt)
    group by run_id, attempt
)

select
    run_id, attempt, checksum, toolkit, remarks,
    array_to_string(release, '.') as version, dumped, parameters is not null as launched, made_step as trained,
    keys, values, default_keys, default_values
from checksums
join attempt_options using (run_id, attempt)
join settings using (run_id, attempt, toolkit)
join attempt_starts using (run_id, attempt)
left join lists using (run_id, attempt)
