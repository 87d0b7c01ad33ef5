-- The parent of each of $runs that is a branch, with the step at which the branch left.
select own.run_id, parents.name, own.branch_step as step
from runs as own
inner join runs as parents on own.parent_run_id = parents.run_id
where own.run_id in (select unnest($runs))
