-- One row per attempt. `o` maps each setting of option_keys, and each reported fact, to its value as the toolkit has
-- it.
with candidates as (
    -- A given option wins over a default.
    select run_id, attempt, setting, value, origin, preference + if(origin = 'default', 100, 0) as rank
    from config
    join attempt_toolkits using (run_id, attempt)
    join option_keys using (toolkit, key)
    -- OpenNMT-py leaves `layers` and `hidden_size` at -1 to mean "see the encoder's and the decoder's".
    where value != '-1'
    union all
    select run_id, attempt, key, value, null, 0
    from config
    where starts_with(key, 'reported.')
),

chosen as (
    select
        run_id, attempt, setting,
        arg_min(value, rank) as value, min(rank) as rank, bool_or(origin = 'log') as dumped
    from candidates
    group by run_id, attempt, setting
),

maps as (
    select
        run_id,
        attempt,
        map(list(setting), list(value)) as o,
        list(setting) filter (rank >= 100) as defaulted,
        -- The settings that an option other than the usual one gave, each with its place in option_keys.
        list_sort(list({'setting': setting, 'preference': rank % 100}) filter (rank % 100 > 0)) as spellings,
        bool_or(dumped) as dumped
    from chosen
    group by run_id, attempt
),

corpora as (
    select run_id, attempt, list_sort(list(value)) as paths
    from config
    where starts_with(key, 'data.') and ends_with(key, '.path_src') and key != 'data.valid.path_src'
    group by run_id, attempt
)

select
    run_id,
    attempt,
    toolkit,
    try_cast(string_split(nullif(regexp_extract(version, '\d+(\.\d+)+'), ''), '.') as integer[]) as release,
    coalesce(dumped, false) as dumped,
    o,
    coalesce(defaulted, []) as defaulted,
    coalesce(spellings, []) as spellings,
    if(len(paths) = 1, paths[1], replace(to_json(paths)::varchar, '","', '", "')) as corpora
from attempt_toolkits
left join maps using (run_id, attempt)
left join corpora using (run_id, attempt)
