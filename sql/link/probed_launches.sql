-- The launches whose progress lines must be looked at, because a shorter launch may repeat some of them.
-- key: launch
with originals as materialized (
    select launch, source, sections, rows, opening, family
    from located_launches
    where launch = twin and rows > 0
),

same_opening as (
    select launch from originals qualify rows > min(rows) over (partition by opening)
),

around_a_tail as (
    select whole.twin
    from part_pairs
    inner join located_launches as tail on seeker = tail.launch
    inner join located_launches as whole on candidate = whole.launch
    where
        tail.part = 'tail' and tail.first_step > whole.first_step and tail.first_step <= whole.last_step
        and (tail.first_progress_at between whole.first_progress_at and whole.last_progress_at) is not false
)

select launch, source, sections from originals
where launch in (from same_opening union all from around_a_tail)
    -- A history is compared with the logs and the event files.
    or family in (select family from located_launches group by family having count(distinct is_history) = 2)
