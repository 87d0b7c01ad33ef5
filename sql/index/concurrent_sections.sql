-- The sections that were written while several jobs shared a file, each with the section at which its launch began.
-- A progress line that gives the seconds since the one before tells whose it is: the job's that printed at that time.
-- A section of format 1 can hold the lines of several jobs, and then the clock is of no use for its file.
-- key: source, section
-- needs: section_starts where out_of_turn
-- columns: source bigint, section bigint, first_section bigint
with own_sections as materialized (
    select
        (source << 32) + section as node, source, section, start, previous_stretch, rows, first_step, last_step,
        window_opened, epoch(last_progress_at) as last_printed, epoch(header_at) as announced, source_interval
    from section_starts
    inner join sections using (source, section)
    inner join source_totals using (source)
    where source in (select source from section_starts where out_of_turn) and not source_mixes_jobs
),

starts as (
    select source, start, announced from own_sections where section = start
),

last_lines as (
    select *, round(last_printed) as second
    from own_sections
    where rows > 0
    qualify row_number() over (partition by source, second order by section desc) <= 8
),

-- Time stamps are cut to whole seconds.
pairs as (
    select
        own.node, own.source, own.start, earlier.node as parent,
        earlier.section != own.previous_stretch or earlier.start != own.start as passes_another_job,
        (
            abs(own.first_step - earlier.last_step - own.source_interval),
            abs(own.window_opened - earlier.last_printed), own.node, parent
        ) as misfit
    from (select *, unnest([-1, 0, 1]) + round(window_opened) as second from own_sections) as own
    inner join last_lines as earlier using (source, second)
    left join starts on own.source = starts.source and own.start = starts.start
    -- The first window of a start opens after its messages begin.
    where earlier.section < own.section and earlier.last_step < own.first_step
        and (earlier.start = own.start or own.window_opened + 1 < starts.announced) is not false
),

links as materialized (
    from (from pairs qualify row_number() over (partition by parent order by misfit) = 1)
    qualify row_number() over (partition by node order by misfit) = 1
),

forest as materialized (
    select node, parent from own_sections left join links using (node) where rows > 0
),

shared_starts as materialized (
    select distinct source, start from links where passes_another_job
),

-- A job's first window opens after its start-up messages begin. A job whose messages are missing is its own launch.
first_stretches as (
    select
        own.node as root,
        least(starts.start, own.start) as own_start,
        if(
            shared_starts.start is null or own.section = min(own.section) over (partition by own.source, own_start),
            own_start, own.section
        ) as first_section
    from (from own_sections anti join links using (node) where rows > 0) as own
    asof left join starts on own.source = starts.source and own.window_opened + 1 >= starts.announced
    left join shared_starts on own.source = shared_starts.source and own.start = shared_starts.start
)

select source, section, coalesce(first_section, start) as first_section
from own_sections
semi join shared_starts using (source, start)
left join roots(forest) using (node)
left join first_stretches using (root)
