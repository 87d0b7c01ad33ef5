-- The options of each attempt: the dump that opens its log, the first word on each fact, and its config file.
-- key: run_id, attempt, key
with logged_options as (
    select run_id, attempt, process, key, value, path, line, piece, work_line, events_first
    from raw_options
    inner join linked_sections using (source, section)
),

reported_facts as (
    select run_id, attempt, key, value, path, line
    from logged_options
    where starts_with(key, 'reported.') and key != 'reported.rate_counts'
    qualify row_number() over (partition by run_id, attempt, key order by piece, line) = 1
),

-- Each process of a job may print the dump, and only then is it worth sorting out.
repeated_dumps as (
    select process from logged_options
    semi join (from option_keys where setting in ('learning_rate', 'model_path', 'optimizer')) using (key)
    where line < work_line
    group by process, key
    having count(*) > 1
),

last_marks as (
    select process, max(line) as mark_line from marks where piece = 1 group by process
),

dump_lines as not materialized (
    from logged_options where not starts_with(key, 'reported.') and line < work_line and (piece = 1 or events_first)
),

-- A dump may be half written until it has its last option, or until work or a message follows it.
whole_dumps as (
    select process, min(piece) as piece, process in (select process from repeated_dumps) as is_repeated
    from dump_lines
    left join last_marks using (process)
    group by process, mark_line
    having arg_min(work_line, piece) < 1 << 62::bigint or mark_line > max(line)
        or bool_or(key in (select last_dumped_option from toolkits))
),

dumped_options as not materialized (
    from dump_lines inner join whole_dumps using (process, piece)
)

select run_id, attempt, key, value, 'log' as origin, path, line from reported_facts
union all
select run_id, attempt, key, value, 'log', path, line from dumped_options where not is_repeated
union all
select run_id, attempt, key, value, 'log', path, line from dumped_options where is_repeated
qualify row_number() over (partition by run_id, attempt, key order by line) = 1
union all
select run_id, attempt, key, value, 'file', config_path, raw_options.line
from linked_attempts
inner join raw_options on linked_attempts.config_source = raw_options.source
anti join (from dumped_options semi join (from linked_attempts where config_source is not null) using (process))
    using (process, key)
