-- The curves that `progress` and `scores` hold, with their size and extent.
with counts as (
    select
        count(columns(* exclude (attempt, step, superseded, along, slope, pause))),
        min(along) as first,
        max(along) as last
    from progress
)

select curve, points, first, last, null as loss_preference
from counts unpivot (points for curve in (columns(* exclude (first, last))))
where points > 0
union all
select curve, count(*), min(along), max(along), list_position(validation_loss_curves(), curve)
from scores
group by curve
order by curve
