-- One row per attempt that has a config or a dump, for the rules that are written in Python. Of those with one
-- `checksum`, only one has the options: the `keys` and `values` that are given, and the defaults.
-- key: run_id, attempt
-- materialized: view
with lists as (
    select
        run_id,
        attempt,
        list(key) filter (origin != 'default') as keys,
        list(value) filter (origin != 'default') as values,
        list(key) filter (origin = 'default') as default_keys,
        list(value) filter (origin = 'default') as default_values
    from config
    semi join (from config_twins where stands_for_all) using (run_id, attempt)
    -- Half of a dump is options that are off.
    where not starts_with(key, 'reported.') and (origin != 'log' or value != 'false')
    group by run_id, attempt
)

select
    run_id, attempt, checksum, toolkit, remarks,
    array_to_string(release, '.') as version, dumped, parameters is not null as launched, made_step as trained,
    keys, values, default_keys, default_values
from config_twins
join attempt_options using (run_id, attempt)
join settings using (run_id, attempt, toolkit)
join attempt_starts using (run_id, attempt)
left join lists using (run_id, attempt)
