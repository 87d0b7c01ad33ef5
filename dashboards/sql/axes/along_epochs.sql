-- A run's progress lines, placed by the epochs behind them. Most logs print only the number of the epoch under way,
-- so its steps are spread over it. The first and the last may be partial, and go by their neighbour's length.
with lines as (
    select * from steps where run_id = $run
),

spans as (
    select epoch, min(step - coalesce(updates, 0)) as began, max(step) as ended
    from lines
    where epoch is not null and not superseded
    group by epoch
),

epoch_lengths as (
    select
        epoch,
        bool_or(epoch % 1 != 0) over () as fractional,
        greatest(
            ended - began,
            if(epoch = max(epoch) over (), lag(ended - began) over (order by epoch), null),
            if(epoch = min(epoch) over (), lead(ended - began) over (order by epoch), null),
            1
        ) as length,
        if(epoch = min(epoch) over (), ended - length, began) as origin
    from spans
    qualify count(*) over () > 1
)

select
    lines.*,
    if(fractional, epoch, epoch - 1 + (step - origin) / length) as along,
    if(fractional, 0, 1 / length) as slope
from lines
inner join epoch_lengths using (epoch)
