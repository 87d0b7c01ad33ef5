-- The progress lines from $low to $high on the axis of `here`, as a stretch on the axis of `there`.
select min(there.along) as low, max(there.along) as high
from here
inner join there using (attempt, step)
where here.along between $low and $high
