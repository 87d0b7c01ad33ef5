-- The points of $curves from $low to $high. A curve with more than two points a bucket is thinned. `smoothed` is the
-- mean over $reach lines on each side, within the attempt, so that it does not blur a jump at a restart.
with points as not materialized (
    select curve, attempt, step, superseded, along, value
    from (
        from progress
        unpivot (value for curve in (columns(* exclude (attempt, step, superseded, along, slope, pause))))
        union all by name
        from scores
    )
    where along between $low and $high and list_contains($curves, curve)
),

sizes as (
    select curve, count(*) as available from points group by curve
),

buckets as (
    select
        *,
        if(available <= 2 * $buckets, step, floor((along - $low) / ($high - $low) * $buckets)) as bucket,
        {'step': step, 'along': along, 'value': finite(value)} as point
    from points
    inner join sizes using (curve)
),

kept as materialized (
    select
        curve, attempt, superseded, available,
        unnest(thinned(point, value, along), recursive := true)
    from buckets
    group by curve, attempt, superseded, available, bucket
),

-- Means are taken only around the points that are kept.
numbered as materialized (
    select * exclude (superseded, along, slope, pause), row_number() over (order by attempt, step) as number
    from progress
    where $reach > 0
),

neighbours as (
    select attempt, step as centre, unnest(range(number - $reach, number + $reach + 1)) as number
    from numbered
    semi join kept using (attempt, step)
),

means as (
    select curve, attempt, centre as step, avg(finite(value)) as smoothed
    from (select * exclude (step, number) from neighbours inner join numbered using (attempt, number))
    unpivot (value for curve in (columns(* exclude (attempt, centre))))
    where curve != 'lr'
    group by all
)

select
    curve, attempt, superseded, available::integer as available, step::double as step, along, value,
    if(value is null, null, smoothed) as smoothed,
    if(curve like '%tok_s', pause, null) as pause,
    if(superseded, attempt, 0) as branch
from kept
left join means using (curve, attempt, step)
left join (select attempt, step, any_value(pause) as pause from progress where pause is not null group by all)
    using (attempt, step)
order by curve, attempt, step
