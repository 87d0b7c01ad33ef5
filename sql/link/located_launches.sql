-- The launches of training, with their files. `precedence` says which to keep of several that tell the same.
with located as (
    select
        launches.*,
        path,
        folder_of(path) as folder,
        kind = 'tensorboard' as tensorboard,
        replace(launches.toolkit, 'eole', 'opennmt-py') as family,
        model_of(model_path) as model,
        digest,
        digested_bytes,
        present,
        make_timestamp(modified_ns // 1000) as modified_at,
        sum(rows) over in_file as source_rows,
        launch = min(launch) over in_file as opens_file,
        launch = max(launch) over in_file as closes_file,
        -- A log that was edited replaces its earlier reading, unless that had more progress lines.
        if(
            started_at is not null and arg_max(rows, source) over readings >= rows, max(launch) over readings, launch
        ) as latest_reading
    from launches
    inner join sources using (source)
    where training
    window in_file as (partition by source), readings as (partition by path, line, started_at, opening)
)

select
    *,
    row_number() over (
        order by
            launch != latest_reading, rows desc, ended is null, dump is null, scores desc, source_rows desc, marks desc,
            digested_bytes desc, not present,
            modified_at, path, line, digest
    ) as precedence
from located
-- With no clock, nothing ties the first lines of a file that has gone to the log that it grew into.
where present or not closes_file or coalesce(started_at::varchar, reached::varchar, ended) is not null
