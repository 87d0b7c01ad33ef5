-- Each section with `start`, the section at which its process began, going by start-up messages alone.
-- key: source, section
-- materialized: view
with with_previous as (
    select
        *,
        last_value(phase ignore nulls) over above as previous_phase,
        last_value(header_at ignore nulls) over above as previous_header_at,
        last_value(marks) over above as previous_marks,
        coalesce(
            max(section) filter (first_work_line is not null or ending_line is not null) over above
            >= coalesce(max(section) filter (phase is not null) over above, 0),
            false
        ) as worked_since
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
            when previous_phase is null then phase is not null and worked_since
            when phase < previous_phase then worked_since or after_a_while
            when phase = previous_phase then worked_since or (announces_start and after_a_while and not echoes)
        end as opens
    from with_previous
),

by_opening as (
    select *, coalesce(max(section) filter (opens) over (partition by source order by section), 0) as opening_section
    from openings
),

asides as (
    select
        *,
        -- Start-up messages that begin nothing: a decoder that a validation script runs, after which training goes on,
        -- and a dump that is printed again before checkpoints are averaged.
        not coalesce(bool_or(trains) over own, false) and if(
            bool_or(mark_toolkit in (select toolkit from toolkits where dumps_config_outside_training)) over own,
            sum(rows) over own = 0 and min(phase) over own > 1,
            bool_or(other_tool) over own and sum(rows + scores) over own > 0
        ) as aside
    from by_opening
    window own as (partition by source, opening_section)
)

select
    * exclude (
        previous_phase, previous_header_at, previous_marks, worked_since, after_a_while,
        echoes, opens, opening_section, aside
    ),
    coalesce(max(opening_section) filter (aside is not true) over (partition by source order by section), 0) as start
from asides
