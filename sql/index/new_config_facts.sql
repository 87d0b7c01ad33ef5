-- One row per new config file, with the options that a log can confirm or refute. Stored as index_configs.
-- key: source
-- needs: new_sources where kind = 'config'
-- columns: source bigint, model varchar, train_from varchar, log_name varchar, planned_steps bigint,
-- columns: valid_every bigint, report_every bigint, batch_size bigint, batch_type varchar, most_accumulation bigint,
-- columns: least_accumulation bigint, world_size bigint
with options as (
    select source, setting, without_fingerprints(value) as value
    from raw_options
    inner join (select source, toolkit from new_sources where kind = 'config') using (source)
    left join (from option_keys where confirmable) using (toolkit, key)
    where section is null
)

select
    source,
    model_of(max(value) filter (setting = 'model_path')) as model,
    max(value) filter (setting = 'checkpoint') as train_from,
    parse_filename(max(value) filter (setting = 'log_file'), 'both_slash') as log_name,
    max(option_count(value)) filter (setting = 'max_steps') as planned_steps,
    max(option_count(value)) filter (setting = 'valid_every') as valid_every,
    max(option_count(value)) filter (setting = 'report_every') as report_every,
    max(option_count(value)) filter (setting = 'batch_size') as batch_size,
    coalesce(max(value) filter (setting = 'batch_unit'), 'sents') as batch_type,
    max(list_max(try_cast(option_items(value) as bigint[]))) filter (setting = 'accumulation') as most_accumulation,
    max(list_min(try_cast(option_items(value) as bigint[]))) filter (setting = 'accumulation') as least_accumulation,
    max(option_count(value)) filter (setting = 'devices') as world_size
from options
group by source
