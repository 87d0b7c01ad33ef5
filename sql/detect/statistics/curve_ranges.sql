-- One row per run with a curve: its length, and how far its blocks differ in batch and in speed, on the log scale.
-- key: run_id
select
    run_id,
    sum(points) as points,
    count(*) as blocks,
    max(block) as last_block,
    max(batch) - min(batch) as batch_range,
    max(speed) - min(speed) as speed_range
from curve_blocks
group by run_id
