-- One row per attempt that has a config or a dump. Attempts with equal options have one `checksum`, and one of them
-- `stands_for_all`, so that what depends on the options alone is worked out once.
-- key: run_id, attempt
select
    run_id,
    attempt,
    hash(sum(hash(hash(key, value, origin)))) as checksum,
    row_number() over (partition by checksum order by run_id, attempt) = 1 as stands_for_all
from config
where not starts_with(key, 'reported.')
group by run_id, attempt
