-- Those of $runs whose training loss ends as NaN or infinite, with the step from which it is.
select run_id, min(step) as step
from (
    from steps
    where run_id in (select unnest($runs)) and loss is not null and not superseded
    qualify step > coalesce(max(step) filter (isfinite(loss)) over (partition by run_id), -1)
)
group by run_id
order by list_position($runs, run_id)
