-- Each section with `start`, the section at which its process began, going by start-up messages alone.
-- It `goes_back` if its first step is not past the last one above it. It is `out_of_turn` if its first line
-- covers a time in which the progress line above was printed, or goes on from that line past start-up messages.
-- key: source, section
with with_previous as (
    select
        source, section, phase, header_at, announces_start, rewinds, window_opened, rows, scores, first_step,
        first_work_line, trains, other_tool,
        mark_toolkit in (select toolkit from toolkits where dumps_config_outside_training) as dumps_outside_training,
        last_value(phase ignore nulls) over above as previous_phase,
        last_value(header_at ignore nulls) over above as previous_header_at,
        last_value(marks) over above as previous_marks,
        last_value(last_step ignore nulls) over above as previous_step,
        window_opened - epoch(last_value(last_progress_at ignore nulls) over above) as unreported_seconds,
        last_value(if(rows > 0, section, null) ignore nulls) over above as previous_stretch,
        last_value(
            case when coalesce(first_work_line, ending_line) is not null then true when phase is not null then false end
            ignore nulls
        ) over above is true as worked_since
    from sections
    window above as (partition by source order by section rows between unbounded preceding and 1 preceding)
),

openings as (
    select
        *,
        -- The processes of one job print their banners within moments of each other.
        coalesce(seconds_between(previous_header_at, header_at) not between -5 and 5, true) as after_a_while,
        -- With no clock, a message that directly follows itself is a second log handler's.
        (header_at is null or previous_header_at is null) and previous_marks = 1 as echoes,
        case
            -- Where there are progress lines, they show a new process better than scores that go back do.
            when rewinds and previous_stretch is not null then false
            when previous_phase is null then phase is not null and worked_since
            when phase < previous_phase then worked_since or after_a_while
            when phase = previous_phase then worked_since or (announces_start and after_a_while and not echoes)
        end as opens
    from with_previous
),

by_opening as materialized (
    select
        source, section, phase, rows, scores, trains, other_tool, dumps_outside_training, first_work_line, header_at,
        previous_step, previous_stretch, window_opened, unreported_seconds,
        coalesce(first_step <= previous_step, false) as goes_back,
        coalesce(max(section) filter (opens) over (partition by source order by section), 0) as opening_section
    from openings
),

-- Some start-up messages begin nothing: those of a decoder that a validation script runs, after which training goes on,
-- and a dump that is printed again before checkpoints are averaged.
starts as (
    select
        source,
        opening_section,
        bool_or(trains) is not true and if(
            bool_or(dumps_outside_training),
            sum(rows) = 0 and min(phase) > 1,
            bool_or(other_tool) and sum(rows + scores) > 0
        ) as is_aside,
        coalesce(
            max(opening_section) filter (is_aside is not true) over (partition by source order by opening_section), 0
        ) as start,
        min(section) filter (phase = 4) as loop_section,
        epoch(min(header_at)) as announced
    from by_opening
    group by source, opening_section
)

select
    source, section, start, previous_step, previous_stretch, goes_back,
    -- Scores and saves that come before a start's training loop are those of another job that writes to the file.
    if(rows = 0 and section < loop_section, null, first_work_line) as first_work_line,
    goes_back and previous_stretch >= start as goes_back_in_start,
    unreported_seconds < -2 or (unreported_seconds < 2 and previous_stretch < start and window_opened + 1 < announced)
        as out_of_turn
from by_opening
inner join starts using (source, opening_section)
