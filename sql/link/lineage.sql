-- Each branch with its parent, the parent's step at which it left, and the `family_id` of their oldest ancestor.
-- key: run_id
-- needs: memberships where parent_process is not null
-- columns: run_id varchar, parent_run_id varchar, branch_step bigint, family_id varchar
with branches as materialized (
    select
        own.root as node,
        arg_min(parents.root, own.attempt) as parent,
        arg_min_null(own.checkpoint_step + parents.step_offset, own.attempt) as branch_step
    from memberships as own
    inner join memberships as parents on own.parent_process = parents.process and own.root != parents.root
    group by own.root
),

forest as materialized (
    select node, parent from branches
    union all
    select distinct parent, null from branches where parent not in (select node from branches)
)

select own.run_id, parents.run_id as parent_run_id, branch_step, ancestors.run_id as family_id
from roots(forest) as families
inner join run_ids as own on families.node = own.root
inner join run_ids as ancestors on families.root = ancestors.root
left join branches using (node)
left join run_ids as parents on branches.parent = parents.root
