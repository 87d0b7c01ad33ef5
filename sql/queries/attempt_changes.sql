-- Which options changed from one attempt to the next?
-- $run text: Only runs with this in their name or path, or with this id.
select name, attempt, step, what, key, before, after, changes.path, changes.line, run_id
from changes
inner join runs using (run_id)
where run_matches(runs, $run) and origin != 'measured'
order by name, attempt, step, what nulls last, key
