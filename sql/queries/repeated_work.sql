-- How much work was thrown away because a later attempt went back to an earlier checkpoint?
-- $run text: Only runs with this in their name or path, or with this id.
select
    name,
    attempt,
    min(step - coalesce(updates, 0)) as from_step,
    max(step) as to_step,
    sum(steps.seconds) / 3600 as hours,
    any_value(ended_by) as ended_by,
    any_value(save_every) as save_every,
    run_id
from steps
inner join runs using (run_id)
inner join attempts using (run_id, attempt)
inner join settings using (run_id, attempt)
where superseded and run_matches(runs, $run)
group by name, attempt, run_id
order by hours desc nulls last, name, attempt
