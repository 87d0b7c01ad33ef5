-- One row per option that an attempt does not give, where a whole config is known.
-- key: run_id, attempt, key
with presets as (
    -- A dump has every option of its version, and needs no defaults.
    select distinct run_id, attempt, toolkit, 'base' as preset from configured_options where not dumped
    union all by name
    select * from toolkit_presets
),

defaults as (
    select run_id, attempt, key, arg_max(value, position) as value
    from presets
    join option_defaults using (toolkit, preset)
    group by run_id, attempt, key
)

select * from defaults anti join given_options using (run_id, attempt, key)
