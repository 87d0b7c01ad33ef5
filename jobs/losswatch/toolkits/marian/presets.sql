-- The presets of defaults.yaml that a config file turns on.
select
    run_id,
    attempt,
    toolkit,
    unnest(case
        when key = 'fp16' and value = 'true' then ['fp16']
        when key = 'best-deep' and value = 'true' then ['recipe', 'best-deep']
        when key = 'task' and contains(value, 'transformer-base') then ['recipe', 'transformer']
        when key = 'task' and contains(value, 'transformer-big') then ['recipe', 'transformer', 'transformer-big']
    end) as preset
from configured_options
where toolkit = 'marian' and not dumped and key in ('fp16', 'best-deep', 'task')
