-- One row per attempt. `o` maps each setting of option_keys, and each reported fact, to its value as the toolkit has
-- it.
-- key: run_id, attempt
with candidates as (
    -- A given option wins over a default, and then the one that comes first in option_keys.
    select run_id, attempt, setting, value, origin, if(origin = 'default', 1000, 0) + preference as rank
    from config
    join attempt_toolkits using (run_id, attempt)
    join option_keys using (toolkit, key)
    -- An option at -1 is unset, or defers to another, as `layers` does to the encoder's and the decoder's.
    where value != '-1'
    union all
    select run_id, attempt, key, value, null, 0
    from config
    where starts_with(key, 'reported.')
),

winning_values as (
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
        list(setting) filter (rank >= 1000) as defaulted,
        -- The settings that an option other than the usual one gave, each with its place in option_keys.
        list_sort(list({'setting': setting, 'preference': rank % 1000}) filter (rank % 1000 > 0)) as spellings,
        bool_or(dumped) as dumped
    from winning_values
    group by run_id, attempt
),

-- The reader's remarks on how a file is written. Their keys have the form <kind>key.
layouts as (
    select
        run_id,
        attempt,
        to_json(list_sort(list({
            'kind': split_part(key[2:], '>', 1), 'key': key[instr(key, '>') + 1:], 'value': value,
            'path': path, 'line': line
        })))::varchar as remarks
    from given_options
    where starts_with(key, '<')
    group by run_id, attempt
)

select
    run_id,
    attempt,
    toolkit,
    family,
    try_cast(string_split(nullif(regexp_extract(version, '\d+(\.\d+)+'), ''), '.') as integer[]) as release,
    coalesce(dumped, false) as dumped,
    o,
    coalesce(defaulted, []) as defaulted,
    coalesce(spellings, []) as spellings,
    remarks
from attempt_toolkits
left join maps using (run_id, attempt)
left join layouts using (run_id, attempt)
left join toolkits using (toolkit)
