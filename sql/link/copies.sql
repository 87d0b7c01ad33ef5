-- Each launch with its `original`: itself, or the launch that holds all of it, such as the log that it grew into.
with originals as (
    select * from distinct_launches where launch = twin
),

beginnings as (
    select launch, content_key from originals
    union all
    select launch, start_key from originals
    union all
    select launch, checksum from probed_lines
),

contained as (
    select part.launch as twin, arg_min(whole.launch, whole.precedence) as original
    from originals as part
    inner join beginnings on part.content_key = beginnings.content_key
    inner join originals as whole on beginnings.launch = whole.launch and whole.precedence < part.precedence
    -- A process that has ended is not the beginning of one that goes on.
    where
        (part.ended is null or (part.ended = whole.ended and part.rows = whole.rows))
        and (part.ending = whole.ending) is not false
        and may_be_same_model(part.model, whole.model)
        -- A log that has only begun may hold half a dump.
        and ((part.rows = 0 and part.ended is null) or part.dump = whole.dump) is not false
    group by part.launch
)

select distinct_launches.* exclude (twin), coalesce(original, twin) as original
from distinct_launches
left join contained using (twin)
