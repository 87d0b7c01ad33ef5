-- One row per run and level, a stretch of about 1% of its progress lines, with the median training loss there.
-- A run too short for blocks has a level for each line. `place` goes from 0 to 1, and `rise` is above the best so far.
-- key: run_id, level
with parts as (
    -- The last block stands alone, so that a sudden end shows at once.
    select
        run_id,
        if(block = last_block, block, block // ceil(blocks / max_levels())::integer) as level,
        first_step,
        last_step,
        loss,
        seconds
    from curve_blocks
    inner join (select run_id, blocks, last_block from curve_ranges where points >= min_lines_for_levels())
        using (run_id)
    union all
    select run_id, point, step, step, log_loss, seconds
    from curve_points
    semi join (select run_id from curve_ranges where points < min_lines_for_levels()) using (run_id)
),

levels as (
    select
        run_id,
        level,
        min(first_step) as first_step,
        max(last_step) as last_step,
        median(loss) as log_loss,
        sum(seconds) as seconds
    from parts
    where loss is not null
    group by run_id, level
)

select *, percent_rank() over own as place, log_loss - min(log_loss) over own as rise
from levels
window own as (partition by run_id order by level)
