-- One row per attempt and toolkit whose names its options have. `o` maps each setting of option_keys to its value,
-- and `keys` to the option that gave it. A given option wins over a default.
with chosen as (
    select
        run_id, attempt, toolkit, setting,
        arg_min({'key': key, 'value': value, 'origin': origin}, preference + if(origin = 'default', 100, 0)) as option
    from config
    join option_keys using (key)
    -- OpenNMT-py leaves `layers` and `hidden_size` at -1 to mean "see the encoder's and the decoder's".
    where value != '-1'
    group by run_id, attempt, toolkit, setting
)

select
    run_id,
    attempt,
    toolkit,
    map(list(setting), list(option.value)) as o,
    map(list(setting), list(option.key)) as keys,
    list(if(option.origin = 'default', setting, null)) as defaulted,
    bool_or(option.origin = 'log') as dumped
from chosen
group by run_id, attempt, toolkit
