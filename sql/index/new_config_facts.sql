-- One row per new config file, with the options that a log can confirm or refute. Stored as index_configs.
with options as (
    select source, regexp_replace(key, '^training\.', '') as key, value
    from raw_options
    semi join (select source from new_sources where kind = 'config') using (source)
    where section is null
)

select
    source,
    model_of(max(value) filter (key in ('save_model', 'model_path', 'model_dir', 'model'))) as model,
    max(value) filter (key = 'train_from') as train_from,
    parse_filename(max(value) filter (key in ('log_file', 'log')), 'both_slash') as log_name,
    max(option_count(value)) filter (key = 'train_steps') as planned_steps,
    max(option_count(value)) filter (key = 'valid_steps') as valid_every,
    max(option_count(value)) filter (key in ('report_every', 'disp-freq', 'train.save_summary_steps')) as report_every,
    max(option_count(value)) filter (key = 'batch_size') as batch_size,
    coalesce(max(value) filter (key = 'batch_type'), 'sents') as batch_type,
    max(list_max(try_cast(option_items(value) as bigint[]))) filter (key = 'accum_count') as most_accumulation,
    max(list_min(try_cast(option_items(value) as bigint[]))) filter (key = 'accum_count') as least_accumulation,
    max(option_count(value)) filter (key = 'world_size') as world_size
from options
group by source
