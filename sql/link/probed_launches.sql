-- The launches whose progress lines must be looked at, because a shorter launch may repeat some of them.
with originals as (
    select * from distinct_launches where launch = twin and rows > 0
),

same_opening as (
    select launch from originals qualify rows > min(rows) over (partition by opening)
),

around_a_tail as (
    select whole.launch
    from originals as tail
    inner join originals as whole
        on
            tail.folder = whole.folder
            and tail.first_step > whole.first_step and tail.first_step <= whole.last_step
            and tail.first_progress_at between whole.first_progress_at and whole.last_progress_at
    where not tail.headed and tail.opens_file and not tail.tensorboard
)

select launch, source, sections from originals
where launch in (from same_opening union all from around_a_tail)
