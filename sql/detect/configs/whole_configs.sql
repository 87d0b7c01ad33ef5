-- One row per attempt that has a config or a dump, with its options as JSON, for the rules that are written in Python.
-- key: run_id, attempt
-- materialized: view
with options as (
    select
        run_id,
        attempt,
        '{' || string_agg(pair) filter (origin != 'default') || '}' as given,
        '{' || string_agg(pair) filter (origin = 'default') || '}' as defaults
    from (select *, to_json(key) || ':' || coalesce(to_json(value), 'null') as pair from config)
    -- Half of a dump is options that are off.
    where not starts_with(key, 'reported.') and (origin != 'log' or value != 'false')
    group by run_id, attempt
)

select
    run_id, attempt, toolkit, given, defaults, remarks,
    array_to_string(release, '.') as version, dumped, parameters is not null as launched, made_step as trained
from options
join attempt_options using (run_id, attempt)
join settings using (run_id, attempt, toolkit)
join attempt_starts using (run_id, attempt)
