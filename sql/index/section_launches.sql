-- Each section with the launch that printed it. Steps that go back with no start-up message are another process: one
-- whose messages are missing, or a second job that writes to the file at the same time.
-- key: source, section
-- materialized: view
with starts as materialized (
    select
        *,
        arg_max((last_step - first_step) / nullif(rows - 1, 0), rows) over (partition by source) as source_interval
    from section_starts
),

stretches as (
    select
        source, section, start, first_step, last_step, source_interval,
        lag(last_step) over in_file as previous_step,
        lag(start) over in_file = start as same_start,
        coalesce(first_step <= previous_step, false) as goes_back
    from starts
    where rows > 0
    window in_file as (partition by source order by section)
),

-- The job that is behind shows as steps back that continue one another.
steps_back as (
    select
        *,
        3 * coalesce(source_interval, 'infinity'::double) as reach,
        goes_back and coalesce(
            first_step - lag(last_step) over alike between 1 and reach
            or lead(first_step) over alike - last_step between 1 and reach,
            false
        ) as chains
    from stretches
    window alike as (partition by source, start, goes_back order by section)
),

roles as (
    select
        *,
        min(section) filter (chains) over own as first_follower,
        chains or coalesce(
            section > max(section) filter (chains) over own and first_step - previous_step <= reach / 2, false
        ) as follows
    from steps_back
    window own as (partition by source, start)
),

-- The job ahead is the start before, unless that one had ended.
earlier_starts as (
    select
        source,
        start,
        lag(start) over in_file as previous_start,
        lag(coalesce(max(ending_line) > coalesce(max(last_progress_line), 0), false)) over in_file as previous_ended
    from starts
    group by source, start
    window in_file as (partition by source order by start)
),

owners as (
    select
        starts.*,
        first_follower is not null as interleaved,
        case
            when first_follower is not null and previous_ended = false then if(follows, start, previous_start)
            when first_follower is not null then if(follows, first_follower, start)
        end as owner,
        goes_back and same_start and first_follower is null as restarts
    from starts
    left join roles using (source, section, start)
    left join earlier_starts using (source, start)
)

select
    * exclude (owner, restarts),
    (source << 32) + coalesce(
        owner, greatest(start, max(section) filter (restarts) over (partition by source order by section))
    ) as launch
from owners
