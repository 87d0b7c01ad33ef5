-- The launches of training, with their files. `precedence` says which to keep of several that tell the same, and
-- `twin` is the best of those that tell exactly the same: copies, or stderr beside a log file.
-- key: launch
with readings as materialized (
    select
        launch, source, line, rows, scores, marks, path, digest, present, digested_bytes, modified_ns, family,
        ended is not null as has_ended,
        dump is not null as has_dump,
        started_at is not null or reached is not null or has_ended as can_be_placed,
        kind = 'tensorboard' as tensorboard,
        stem_of(path) as stem,
        -- A pattern that is no constant is compiled for each row, so only the rows that have one may get there.
        if(history_path = '', false, regexp_matches(path, history_path)) as is_history,
        -- A history, and the event files that go with one, count as lying in the run's output folder.
        case
            when is_history then regexp_replace(path, history_path, '')
            when history_path != '' then regexp_replace(folder_of(path), event_subfolder || '$', '')
            else folder_of(path)
        end as folder,
        model_of(model_path) as model,
        if(headed and started_at is not null, hash(family, started_at, process_name), null) as start_key,
        case
            when rows > 0 then checksum
            when reached is null and scores = 0 and start_key is not null then start_key
            when scores > 0 and started_at is not null then hash(family, started_at, ended_at, scores, last_score)
            else hash(digest, line)
        end as content_key,
        -- Jobs of an array can start in one millisecond, and differ only in what they load or in their error.
        hash(content_key, dump, model, loaded, ended, ending, if(rows = 0, exception, null), is_history) as story,
        if(started_at is null, launch::ubigint, hash(path, line, started_at, opening)) as place
    from launches
    inner join sources using (source)
    left join (select toolkit, family, history_path, event_subfolder from toolkits) as families
        on launches.toolkit = families.toolkit
    where training
),

-- A log that was edited replaces its earlier reading, unless that had more progress lines.
edits as (
    select launch, max(launch) over own as latest_reading, arg_max(story, launch) over own as story
    from readings
    where place in (select place from readings group by place having count(*) > 1)
    window own as (partition by place)
    qualify arg_max(rows, launch) over own >= rows
),

-- Every checkpoint has the history so far. Of those of one run, the one that got furthest stands for all, also when it
-- has been deleted, but not when it has been written over.
histories as (
    select
        launch,
        source,
        first(source) over of_run as furthest,
        first(launch) over of_run as latest_reading,
        first(story) over of_run as story
    from (
        select
            launch, source, folder, process_name, story, replaced, present, path,
            max((reached, has_ended)) over (partition by source) as reach
        from (from readings where is_history)
        inner join (select launch, process_name, reached from launches) using (launch)
        inner join (select source, replaced from sources) using (source)
    )
    window of_run as (
        partition by folder, process_name order by replaced is not null, reach desc, not present, path, launch
    )
),

totals_of_files as (
    select
        source, sum(rows)::bigint as source_rows, min(launch) as first_launch, max(launch) as last_launch,
        max(ended_at) as file_ended_at
    from launches
    where training
    group by source
),

ranks as materialized (
    select
        readings.* exclude (
            source, line, rows, scores, marks, digested_bytes, has_ended, has_dump, can_be_placed, place
        ) replace (coalesce(edits.story, readings.story) as story),
        file_ended_at,
        launch = first_launch as opens_file,
        launch = last_launch as closes_file,
        row_number() over (
            order by
                coalesce(launch != latest_reading, false), rows desc, not has_ended, not has_dump, scores desc,
                source_rows desc, marks desc, digested_bytes desc, not present, modified_ns, path, line, digest
        ) as precedence
    from readings
    left join (
        from edits union all select launch, latest_reading, story from histories where source != furthest
    ) as edits using (launch)
    inner join totals_of_files using (source)
    -- With no clock, nothing ties the first lines of a file that has gone to the log that it grew into.
    where present or not closes_file or can_be_placed
),

twins as (
    select story, arg_min(launch, precedence) as twin from ranks group by story having count(*) > 1
)

select
    launches.*,
    ranks.* exclude (launch, story, opens_file, modified_ns),
    coalesce(twin, launch) as twin,
    make_timestamp(modified_ns // 1000) as modified_at,
    joined_group,
    separate is true as separate,
    -- A launch that is only a part of a process: it begins in mid-run, or it was written beside the log.
    case
        when rows > 0 and tensorboard then 'events'
        when rows > 0 and not headed and opens_file then 'tail'
        when rows = 0 and scores > 0 and not headed then 'scores'
    end as part
from launches
inner join ranks using (launch)
left join twins using (story)
left join overrules using (path)
