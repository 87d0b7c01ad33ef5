-- One row per attempt with a digest of its options that are no column of `settings`, without paths and names.
-- key: run_id, attempt
with plain_keys as (
    select key
    from (select distinct key from config)
    anti join option_keys using (key)
    where not regexp_matches(key, '^reported\.|name|path|dir|file|log|output|config|version|port$|tensorboard|quiet')
),

options as materialized (
    select run_id, attempt, key, value
    from config
    semi join plain_keys using (key)
    where origin != 'default' and not regexp_matches(value, '[/\\]|\.[a-z]')
),

-- Many attempts share these options, and a sum finds them with no sort.
twins as (
    select run_id, attempt, sum(hash(hash(key, value))) as checksum from options group by run_id, attempt
),

digests as (
    select checksum, md5(string_agg(key || '=' || value, ' ' order by key))[:8] as other_options
    from options
    inner join (select distinct on (checksum) * from twins) using (run_id, attempt)
    group by checksum
)

select run_id, attempt, other_options from twins inner join digests using (checksum)
