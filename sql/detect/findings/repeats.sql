-- One row per `item`, a row of `found`, that lists several steps and leaves the counting of its occurrences to this.
-- key: item
-- needs: found where occurrences is null and len(steps) > 1
-- columns: item bigint, repeats bigint
with series as (
    select found.rowid as item, runs.run_id, coalesce(starts_with(metric, 'validation'), false) as validated, steps
    from found
    inner join runs using (run_id)
    where occurrences is null and len(steps) > 1
),

line_spacings as (
    select run_id, validated, (max(step) - min(step)) / nullif(count(step) - 1, 0) as spacing
    from (
        select run_id, false as validated, step from steps semi join (from series where not validated) using (run_id)
        union
        select run_id, true, step from validations semi join (from series where validated) using (run_id)
    )
    group by run_id, validated
),

gaps as (
    select item, spacing, at_step, at_step - lag(at_step) over (partition by item order by at_step) as gap
    from (select item, run_id, validated, unnest(steps) as at_step from series)
    left join line_spacings using (run_id, validated)
)

-- A step continues the occurrence before it if it is on the next line of the log, keeps the period of the three
-- before it, or is one more of a steady stream of ten or more.
select item, count(*) as repeats
from (
    select item
    from gaps
    where gap > 0
    window earlier as (partition by item order by at_step rows between unbounded preceding and 1 preceding)
    qualify (
        gap <= 1.5 * spacing
        or (abs(gap - lag(gap) over earlier) <= gap / 10 and abs(gap - lag(gap, 2) over earlier) <= gap / 10)
        or (count(*) over earlier >= 9 and gap <= 2 * max(gap) over earlier)
    ) is not true
)
group by item
