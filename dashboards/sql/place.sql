-- The rows of `unplaced`, each put on the axis of `progress` by the first progress line at or after its attempt and
-- step.
with wanted as (
    select *, place_in_run(attempt, step) as position from unplaced where step is not null
),

lines as (
    select place_in_run(attempt, step) as position, step, along, coalesce(slope, 0) as slope
    from progress
    where $axis != 'Steps'
),

-- The last line stands once more at the end, for whatever comes after it.
anchors as (
    from lines
    union all
    (select * replace (1::bigint << 62 as position) from (from lines order by position desc limit 1))
),

placed_rows as (
    select
        wanted.* exclude (position),
        if($axis = 'Steps', wanted.step, greatest(anchors.along - (anchors.step - wanted.step) * slope, 0))::double
            as along
    from wanted
    asof left join anchors on wanted.position <= anchors.position
    where $axis = 'Steps' or anchors.along is not null
)

select * from placed_rows order by along
