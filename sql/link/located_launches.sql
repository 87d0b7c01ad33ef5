-- The launches of training, with their files. `precedence` says which to keep of several that tell the same, and
-- `twin` is the best of those that tell exactly the same: copies, or stderr beside a log file.
-- key: launch
with files_with_names as (
    select
        source,
        path,
        folder_of(path) as folder,
        stem_of(path) as stem,
        kind = 'tensorboard' as tensorboard,
        joined_group,
        separate is true as separate,
        digest,
        digested_bytes,
        present,
        make_timestamp(modified_ns // 1000) as modified_at
    from sources
    left join overrules using (path)
    where kind != 'config'
),

readings as (
    select
        launch,
        sum(rows) over in_file as source_rows,
        launch = min(launch) over in_file as opens_file,
        launch = max(launch) over in_file as closes_file,
        max(ended_at) over in_file as file_ended_at,
        -- A log that was edited replaces its earlier reading, unless that had more progress lines.
        if(
            started_at is not null and arg_max(rows, source) over of_line >= rows, max(launch) over of_line, launch
        ) as latest_reading
    from launches
    inner join sources using (source)
    where training
    window in_file as (partition by source), of_line as (partition by path, line, started_at, opening)
),

located as materialized (
    select
        launches.*,
        files_with_names.* exclude (source),
        readings.* exclude (launch),
        family,
        model_of(model_path) as model,
        -- A launch that is only a part of a process: it begins in mid-run, or it was written beside the log.
        case
            when rows > 0 and tensorboard then 'events'
            when rows > 0 and not headed and opens_file then 'tail'
            when rows = 0 and scores > 0 and not headed then 'scores'
        end as part,
        if(headed and started_at is not null, hash(family, started_at, process_name), null) as start_key,
        case
            when rows > 0 then checksum
            when reached is null and scores = 0 and start_key is not null then start_key
            when scores > 0 and started_at is not null then hash(family, started_at, ended_at, scores, last_score)
            else hash(digest, line)
        end as content_key
    from launches
    inner join files_with_names using (source)
    inner join readings using (launch)
    left join toolkits using (toolkit)
    -- With no clock, nothing ties the first lines of a file that has gone to the log that it grew into.
    where present or not closes_file or coalesce(started_at::varchar, reached::varchar, ended) is not null
),

ranks as (
    select
        launch,
        row_number() over (
            order by
                launch != latest_reading, rows desc, ended is null, dump is null, scores desc, source_rows desc,
                marks desc, digested_bytes desc, not present, modified_at, path, line, digest
        ) as precedence,
        -- Jobs of an array can start in one millisecond, and differ only in what they load or in their error.
        arg_max(hash(content_key, dump, model, loaded, ended, ending, if(rows = 0, exception, null)), launch)
            over (partition by latest_reading) as story
    from located
)

select located.* exclude (latest_reading), precedence, twin
from located
inner join (select launch, precedence, arg_min(launch, precedence) over (partition by story) as twin from ranks)
    using (launch)
