-- One row per place where training loss or the measured batch steps away from its recent trend, with no regard to
-- what changed. `point` is the first on the new level. `novel` is as in jumping_blocks.
-- key: run_id, signal, point
-- needs: jumping_blocks
-- columns: run_id run_key, signal varchar, point integer, step bigint, novel boolean
with first_blocks as (
    select * from jumping_blocks
    qualify
        lag(block * direction)
            over (partition by run_id, signal order by block) is distinct from (block - 1) * direction
),

-- The running sum of deviations from the mean is furthest from 0 at the last point of the old level.
deviations as (
    select
        first_blocks.*,
        point,
        step,
        if(signal = 'loss', log_loss, log_batch) as level,
        direction * (avg(level) over (partition by run_id, signal, block) - level) as deviation
    from (
        select *, unnest(range(block_lines() * (block - 1), block_lines() * (block + 3)))::integer as point
        from first_blocks
    ) as first_blocks
    inner join curve_points using (run_id, point)
),

running_sums as (
    select *, round(sum(deviation) over (partition by run_id, signal, block order by point), 9) as total from deviations
)

select run_id, signal, point, step, bool_or(novel) as novel
from (
    select run_id, signal, novel, arg_max(point, (total, point)) + 1 as point, arg_max(step, (total, point)) as step
    from running_sums
    where total is not null
    group by run_id, signal, block, novel
)
group by run_id, signal, point, step
