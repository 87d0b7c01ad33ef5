-- One row per attempt. `o` maps each setting of option_keys, and each reported fact, to its value as the toolkit has it.
with named as (
    select run_id, attempt, setting, value, origin, preference
    from config
    join attempt_toolkits using (run_id, attempt)
    join option_keys using (toolkit, key)
    -- OpenNMT-py leaves `layers` and `hidden_size` at -1 to mean "see the encoder's and the decoder's".
    where value != '-1'
    union all
    select run_id, attempt, key, value, null, 0
    from config
    where starts_with(key, 'reported.')
    union all
    select run_id, attempt, 'train_data', if(count(*) = 1, min(value), '["' || string_agg(value, '", "' order by key) || '"]'), null, 0
    from config
    where starts_with(key, 'data.') and ends_with(key, '.path_src') and key != 'data.valid.path_src'
    group by run_id, attempt
),

chosen as (
    select run_id, attempt, setting, arg_min(value, preference + if(origin = 'default', 100, 0)) as value, bool_or(origin = 'log') as dumped
    from named
    group by run_id, attempt, setting
)

select
    run_id,
    attempt,
    toolkit,
    version,
    try_cast(string_split(nullif(regexp_extract(version, '\d+(\.\d+)+'), ''), '.') as integer[]) as release,
    coalesce(dumped, false) as dumped,
    o
from attempt_toolkits
left join (
    select run_id, attempt, bool_or(dumped) as dumped, map(list(setting), list(value)) as o from chosen group by run_id, attempt
) using (run_id, attempt)
