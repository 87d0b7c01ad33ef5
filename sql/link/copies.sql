-- Each launch with its `original`: itself, or the launch that holds all of it, such as the log that it grew into.
-- key: launch
with originals as materialized (
    select
        launch, content_key, start_key, precedence, folder, stem, rows, dump, model, loaded, ended, ending, exception,
        is_history
    from located_launches
    where launch = twin
),

-- A sweep's jobs can share their start, and then only the names of file and folder tell whose beginning a file holds.
starts as materialized (
    select launch, precedence, hash(folder, stem) as log, unnest([
        start_key, hash(start_key, stem), hash(start_key, stem, parse_filename(folder)), hash(start_key, stem, folder)
    ]) as key
    from originals
    where start_key in (select content_key from originals where rows = 0)
    qualify count(*) over (partition by start_key) > 1
),

-- The readings and the rotated parts of one log count as one.
beginnings as (
    select launch, key
    from starts
    qualify
        count(distinct log) over (partition by key) <= 3
        and row_number() over (partition by key order by precedence) <= 8
    union all
    select launch, key
    from (select launch, content_key as key from originals union all select launch, checksum from probed_lines)
    inner join originals using (launch)
    where rows > 0
    qualify row_number() over (partition by key order by precedence) <= 8
),

contained_launches as (
    select
        part.launch as twin,
        arg_min(whole.launch, (
            part.rows = 0 and whole.stem != part.stem, part.rows = 0 and whole.folder != part.folder, whole.precedence
        )) as original
    from (
        select launch, content_key as key from originals where rows > 0
        union all
        select launch, key from starts semi join (from originals where content_key = start_key) using (launch)
    ) as sought
    inner join originals as part using (launch)
    inner join beginnings using (key)
    inner join originals as whole on beginnings.launch = whole.launch and whole.precedence < part.precedence
    -- A process that has ended is not the beginning of one that goes on.
    where
        (part.ended is null or (part.ended = whole.ended and part.rows = whole.rows))
        and (part.ending = whole.ending) is not false
        and (part.rows > 0 or part.exception = whole.exception) is not false
        and (part.loaded = whole.loaded) is not false
        and may_be_same_model(part.model, whole.model) and part.is_history = whole.is_history
        -- A log that has only begun may hold half a dump.
        and ((part.rows = 0 and part.ended is null) or part.dump = whole.dump) is not false
    group by part.launch
)

select launch, coalesce(original, twin) as original
from located_launches
left join contained_launches using (twin)
