-- One row per branch whose steps go on from its parent's, with the stretch of each that is compared across the branch
-- point: the parent's last 300 progress lines, and the branch up to its first attempt whose steps were kept.
-- key: run_id
with branches as (
    select run_id, parent_run_id, branch_step, min(step) as first_step, arg_min(attempt, step) as last_attempt
    from runs
    inner join steps using (run_id)
    where branch_step is not null and not superseded
    group by all
    having min(step) > branch_step
),

parent_lines as (
    select
        run_id as parent_run_id,
        attempt as parent_attempt,
        step,
        lag(step, 299, 0) over (partition by run_id order by step) as from_step
    from steps
    where not superseded and run_id in (select parent_run_id from branches)
)

select branches.*, parent_attempt, from_step
from branches
asof inner join parent_lines on branches.parent_run_id = parent_lines.parent_run_id and branch_step >= step
