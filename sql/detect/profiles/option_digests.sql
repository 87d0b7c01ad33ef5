-- One row per attempt with a digest of its options that are no column of `settings`, without paths and names.
-- key: run_id, attempt
with options as materialized (
    select checksum, key, value
    from config
    inner join (from config_twins where stands_for_all) using (run_id, attempt)
    where origin != 'default' and key not in (select key from option_keys)
        and not regexp_matches(value, '[/\\]|\.[a-z]')
),

-- DuckDB would test each row for a condition on `key` itself.
plain_keys as (
    select key from options
    group by key
    having not regexp_matches(
        min(key), '^reported\.|name|path|dir|file|log|output|config|version|port$|tensorboard|quiet'
    )
),

plain_options as not materialized (
    from options semi join plain_keys using (key)
),

-- Many configs differ only in paths and names, and a sum finds them with no sort.
plain_twins as (
    select checksum, sum(hash(hash(key, value))) as plain_checksum from plain_options group by checksum
),

digests as (
    select plain_checksum, md5(string_agg(key || '=' || value, ' ' order by key))[:8] as other_options
    from plain_options
    inner join (select min(checksum) as checksum, plain_checksum from plain_twins group by all) using (checksum)
    group by plain_checksum
)

select run_id, attempt, other_options
from config_twins
inner join plain_twins using (checksum)
inner join digests using (plain_checksum)
