-- The launches of training, with their files. `precedence` says which to keep of several that tell the same, and
-- `twin` is the best of those that tell exactly the same: copies, or stderr beside a log file.
-- key: launch
with readings as materialized (
    select
        launch,
        family,
        model_of(model_path) as model,
        if(headed and started_at is not null, hash(family, started_at, process_name), null) as start_key,
        case
            when rows > 0 then checksum
            when reached is null and scores = 0 and start_key is not null then start_key
            when scores > 0 and started_at is not null then hash(family, started_at, ended_at, scores, last_score)
            else hash(digest, line)
        end as content_key,
        -- Jobs of an array can start in one millisecond, and differ only in what they load or in their error.
        hash(content_key, dump, model, loaded, ended, ending, if(rows = 0, exception, null)) as story,
        if(started_at is null, launch::ubigint, hash(path, line, started_at, opening)) as place
    from launches
    inner join sources using (source)
    left join (select toolkit, family from toolkits) as families on launches.toolkit = families.toolkit
    where training
),

-- A log that was edited replaces its earlier reading, unless that had more progress lines.
edits as (
    select launch, max(launch) over own as latest_reading, arg_max(story, launch) over own as story
    from readings
    inner join (select launch, rows from launches) using (launch)
    where place in (select place from readings group by place having count(*) > 1)
    window own as (partition by place)
    qualify arg_max(rows, launch) over own >= rows
),

totals_of_files as materialized (
    select
        source, sum(rows)::bigint as source_rows, min(launch) as first_launch, max(launch) as last_launch,
        max(ended_at) as file_ended_at
    from launches
    where training
    group by source
),

ranks as (
    select
        launch,
        coalesce(edits.story, readings.story) as told,
        row_number() over (
            order by
                coalesce(launch != latest_reading, false), rows desc, ended is null, dump is null, scores desc,
                source_rows desc, marks desc, digested_bytes desc, not present, modified_ns, path, line, digest
        ) as precedence
    from launches
    inner join readings using (launch)
    left join edits using (launch)
    inner join sources using (source)
    inner join totals_of_files using (source)
    -- With no clock, nothing ties the first lines of a file that has gone to the log that it grew into.
    where present or launch != last_launch or started_at is not null or reached is not null or ended is not null
)

select
    launches.*,
    readings.* exclude (launch, story, place),
    precedence,
    twin,
    path,
    folder,
    stem,
    kind = 'tensorboard' as tensorboard,
    digest,
    present,
    make_timestamp(modified_ns // 1000) as modified_at,
    file_ended_at,
    launch = last_launch as closes_file,
    joined_group,
    separate is true as separate,
    -- A launch that is only a part of a process: it begins in mid-run, or it was written beside the log.
    case
        when rows > 0 and tensorboard then 'events'
        when rows > 0 and not headed and launch = first_launch then 'tail'
        when rows = 0 and scores > 0 and not headed then 'scores'
    end as part
from launches
inner join readings using (launch)
inner join (select launch, precedence, arg_min(launch, precedence) over (partition by told) as twin from ranks)
    using (launch)
inner join totals_of_files using (source)
inner join (select *, folder_of(path) as folder, stem_of(path) as stem from sources) using (source)
left join overrules using (path)
