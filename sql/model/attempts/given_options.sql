-- The options of each attempt: the dump that opens its log, the first word on each fact, and its config file.
-- key: run_id, attempt, key
with logged as (
    select run_id, attempt, key, value, path, line, piece, work_line, events_first
    from raw_options
    inner join batch_sections using (source, section)
),

facts as (
    select run_id, attempt, key, value, path, line
    from logged
    where starts_with(key, 'reported.') and key != 'reported.rate_counts'
    qualify row_number() over (partition by run_id, attempt, key order by piece, line) = 1
),

-- Each process of a job may print the dump, and only then is it worth sorting out.
repeated as (
    select run_id, attempt from logged
    semi join (from option_keys where setting in ('learning_rate', 'model_path', 'optimizer')) using (key)
    where line < work_line
    group by run_id, attempt, key
    having count(*) > 1
),

last_marks as (
    select run_id, attempt, max(line) as mark_line from marks where piece = 1 group by run_id, attempt
),

-- A dump may be half written until it has its last option, or until work or a message follows it.
dumped as (
    select logged.*
    from logged
    left join last_marks using (run_id, attempt)
    where not starts_with(key, 'reported.') and line < work_line and (piece = 1 or events_first)
    window dump as (partition by run_id, attempt)
    qualify piece = min(piece) over dump and (
        work_line < 1 << 62::bigint or mark_line > max(line) over dump
        or bool_or(key in (select last_dumped_option from toolkits)) over dump
    )
)

select run_id, attempt, key, value, 'log' as origin, path, line from facts
union all
select run_id, attempt, key, value, 'log', path, line from dumped anti join repeated using (run_id, attempt)
union all
select run_id, attempt, key, value, 'log', path, line from dumped semi join repeated using (run_id, attempt)
qualify row_number() over (partition by run_id, attempt, key order by line) = 1
union all
select run_id, attempt, key, value, 'file', config_path, raw_options.line
from batch_attempts
inner join raw_options on batch_attempts.config_source = raw_options.source
anti join dumped using (run_id, attempt, key)
