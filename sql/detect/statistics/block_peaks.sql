-- One row per block whose highest loss or gradient norm lies far above the usual level on both sides of it.
-- key: run_id, block
with surroundings as (
    select
        run_id,
        block,
        highest_loss,
        highest_norm,
        greatest(lag(loss, 2) over own, lead(loss, 2) over own, least(lag(loss) over own, lead(loss) over own))
            as usual_loss,
        greatest(least(lag(highest_norm) over own, lag(highest_norm, 2) over own), lead(lowest_norm, 2) over own)
            as usual_norm
    from curve_blocks
    window own as (partition by run_id order by block)
)

select
    *,
    highest_loss - usual_loss >= getvariable('loss_spike.min_size') as high_loss,
    highest_norm >= getvariable('loss_spike.min_norm_ratio') * usual_norm as high_norm
from surroundings
-- Before the third block nothing tells the noise.
where block >= 2 and (high_loss or high_norm)
