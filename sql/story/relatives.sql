-- The parent and the branches of the run $run, each with the step at which the branch left.
select
    if(relatives.run_id = own.parent_run_id, 'parent', 'branch') as relation,
    relatives.run_id,
    relatives.name,
    if(relation = 'parent', own.branch_step, relatives.branch_step) as step
from runs as own
inner join runs as relatives on relatives.run_id = own.parent_run_id or relatives.parent_run_id = own.run_id
where own.run_id = $run
order by relation desc, step, relatives.name
