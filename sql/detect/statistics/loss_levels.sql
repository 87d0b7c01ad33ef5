-- One row per run and level, a stretch of about 1% of its progress lines, with the median training loss there.
-- A run too short for blocks has a level for each line.
-- key: run_id, level
with lengths as (
    select
        run_id,
        sum(points) as points,
        max(block) as last_block,
        ceil(count(*) / max_levels())::integer as blocks_per_level
    from curve_blocks
    group by run_id
),

levels as (
    -- The last block stands alone, so that a sudden end shows at once.
    select
        run_id,
        if(block = last_block, block, block // blocks_per_level) as level,
        first_step,
        last_step,
        loss,
        seconds
    from curve_blocks
    inner join lengths using (run_id)
    where lengths.points >= min_lines_for_levels()
    union all
    select run_id, point, step, step, log_loss, seconds
    from curve_points
    semi join (select run_id from lengths where points < min_lines_for_levels()) using (run_id)
)

select
    run_id,
    level,
    min(first_step) as first_step,
    max(last_step) as last_step,
    median(loss) as log_loss,
    sum(seconds) as seconds
from levels
where loss is not null
group by run_id, level
