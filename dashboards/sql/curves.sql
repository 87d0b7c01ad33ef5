-- The points of $curves from $low to $high. A curve with more than two points a bucket is thinned. `smoothed` is the
-- mean over $reach lines on each side, within the attempt, so that it does not blur a jump at a restart.
with lines as not materialized (
    select attempt, step, superseded, pause, columns(lambda name: name = 'along' or list_contains($curves, name))
    from progress
    where along between $low and $high
),

sizes as (
    from (select count(columns(* exclude (attempt, step, superseded, pause))) from lines)
    unpivot (available for curve in (columns(*)))
    union all
    select curve, count(value) from scores where along between $low and $high group by curve
),

-- A first pass over plain numbers keeps only the lines at which some curve has an extreme of its bucket.
extreme_lines as (
    select attempt, unnest([*columns(* exclude (attempt))]) as step
    from (
        select
            attempt,
            arg_min(step, finite(columns(* exclude (attempt, step, superseded, pause)))),
            arg_max(step, finite(columns(* exclude (attempt, step, superseded, pause)))),
            min(if(not isfinite(columns(* exclude (attempt, step, superseded, pause))), step, null))
        from lines
        group by
            attempt, superseded,
            if(
                (select available from sizes where curve = 'along') <= 2 * $buckets,
                step, floor((along - $low) / ($high - $low) * $buckets)
            )
    )
),

points as (
    select curve, attempt, step, superseded, pause, position as along, value
    from (select *, along as position from lines semi join extreme_lines using (attempt, step))
    unpivot (value for curve in (columns(* exclude (attempt, step, superseded, pause, position))))
    union all
    select curve, attempt, step, superseded, null, along, value from scores where along between $low and $high
),

buckets as (
    select
        *,
        if(available <= 2 * $buckets, step, floor((along - $low) / ($high - $low) * $buckets)) as bucket,
        {'step': step, 'along': along, 'value': finite(value), 'pause': pause} as point
    from points
    inner join sizes using (curve)
    where list_contains($curves, curve)
),

kept_points as materialized (
    select
        curve, attempt, superseded, available,
        unnest(thinned(point, value, along), recursive := true)
    from buckets
    group by curve, attempt, superseded, available, bucket
),

-- Means are taken only around the points that are kept.
numbered_points as materialized (
    select * exclude (superseded, along, slope, pause), row_number() over (order by attempt, step) as number
    from progress
    where $reach > 0
),

neighbours as (
    select attempt, step as centre, unnest(range(number - $reach, number + $reach + 1)) as number
    from numbered_points
    semi join kept_points using (attempt, step)
),

means as (
    select curve, attempt, centre as step, avg(finite(value)) as smoothed
    from (select * exclude (step, number) from neighbours inner join numbered_points using (attempt, number))
    unpivot (value for curve in (columns(* exclude (attempt, centre))))
    where curve != 'lr'
    group by all
)

select
    curve, attempt, superseded, available::integer as available, step::double as step, along, value,
    if(value is null, null, smoothed) as smoothed,
    if(curve like '%tok_s', pause, null) as pause,
    if(superseded, attempt, 0) as branch
from kept_points
left join means using (curve, attempt, step)
order by curve, attempt, step
