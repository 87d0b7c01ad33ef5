-- The points of $curves from $low to $high. A curve with more than two points a bucket keeps each bucket's lowest and
-- highest point, so a spike survives, and its first NaN or infinity. `smoothed` is the mean over $reach lines on each
-- side, within the attempt, so that it does not blur a jump at a restart.
with lines as not materialized (
    select curve, attempt, step, superseded, along, value, pause
    from progress
    unpivot (value for curve in (
        loss, tokens_per_update, sentences_per_update, micro_batch_tokens, lr, tgt_tok_s, src_tok_s, grad_norm, accuracy
    ))
    where along between $low and $high and list_contains($curves, curve)
),

points as not materialized (
    select *, null::double as smoothed from lines where $reach = 0
    union all
    select *, avg(finite(value)) over (
        partition by curve, attempt order by step rows between $reach preceding and $reach following
    )
    from lines
    where $reach > 0
    union all by name
    select curve, attempt, step, superseded, along, value
    from scores
    where along between $low and $high and list_contains($curves, curve)
),

sizes as (
    select curve, count(*) as available from points group by curve
),

buckets as (
    select
        curve, attempt, superseded, available,
        if(available <= 2 * $buckets, step, floor((along - $low) / ($high - $low) * $buckets)) as bucket,
        {'step': step, 'along': along, 'value': value, 'smoothed': smoothed, 'pause': pause} as point,
        value
    from points
    inner join sizes using (curve)
),

kept as (
    select
        curve, attempt, superseded, available,
        unnest(list_distinct([
            arg_min(point, finite(value)), arg_max(point, finite(value)), arg_min(point, if(isfinite(value), null, point.along))
        ])) as point
    from buckets
    group by curve, attempt, superseded, available, bucket
)

select
    curve, attempt, superseded, available::integer as available, point.step::double as step, point.along as along,
    finite(point.value) as value,
    if(curve = 'lr', null, point.smoothed) as smoothed,
    if(curve like '%tok_s', point.pause, null) as pause,
    if(superseded, attempt, 0) as branch
from kept
order by curve, attempt, step
