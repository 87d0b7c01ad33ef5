-- One row per run and block of five progress lines. Detectors screen blocks, and read lines only where one stands out.
-- A `reach` is the highest value less the lowest: about 2.3 standard deviations of plain noise.
-- key: run_id, block
select
    run_id,
    point // block_lines() as block,
    count(*) as points,
    min(attempt) as first_attempt,
    max(attempt) as last_attempt,
    min(step) as first_step,
    max(step) as last_step,
    trimmed_mean(log_loss) as loss,
    max(log_loss) as highest_loss,
    max(log_loss) - min(log_loss) as loss_reach,
    trimmed_mean(log_batch) as batch,
    max(log_batch) - min(log_batch) as batch_reach,
    trimmed_mean(log_speed) as speed,
    min(grad_norm) as lowest_norm,
    max(grad_norm) as highest_norm,
    sum(seconds) as seconds
from curve_points
group by run_id, block
