-- The sections of files whose steps go back with no start-up message, each with the section at which its launch began.
-- Such steps are another process's: one whose messages are missing, or a second job that writes to the file meanwhile.
-- Where the clock tells such jobs apart, concurrent_sections does so better.
-- key: source, section
-- needs: section_starts where goes_back_in_start
-- columns: source bigint, section bigint, interleaved boolean, first_section bigint
with starts as materialized (
    select section_starts.*, rows, first_step, last_step, ending_line, last_progress_line, source_interval
    from section_starts
    inner join sections using (source, section)
    inner join source_totals using (source)
    anti join concurrent_sections using (source, section)
    where source in (select source from section_starts where goes_back_in_start)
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
    from starts
    where rows > 0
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
        source,
        section,
        start,
        first_follower is not null as interleaved,
        case
            when first_follower is not null and previous_ended = false then if(follows, start, previous_start)
            when first_follower is not null then if(follows, first_follower, start)
        end as owner,
        starts.goes_back_in_start and first_follower is null as restarts
    from starts
    left join roles using (source, section, start)
    left join earlier_starts using (source, start)
)

select
    source,
    section,
    interleaved,
    coalesce(owner, greatest(start, max(section) filter (restarts) over (partition by source order by section)))
        as first_section
from owners
