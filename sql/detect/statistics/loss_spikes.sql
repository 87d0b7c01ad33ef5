-- One row per short excursion of the training loss or the gradient norm, far above the blocks on both sides of it.
-- `before` and `after` are the usual level and the peak, on the log scale for the loss.
-- key: run_id, metric, step
-- needs: block_peaks
-- columns: run_id run_key, metric varchar, step bigint, before double, after double, lines bigint
with neighbourhoods as (
    select
        run_id,
        block,
        -- The reach of the neighbours measures the noise. The nearest ones may hold the spike's own flanks.
        (avg(loss_reach) over (own rows between 9 preceding and 2 preceding)
            + lead(loss_reach, 2) over own / 4) / 1.25 as reach,
        highest_loss >= greatest(lag(highest_loss) over own + 1e-9, lead(highest_loss) over own) as loss_peaks,
        highest_norm >= greatest(lag(highest_norm) over own * 1.001, lead(highest_norm) over own) as norm_peaks
    from curve_blocks
    semi join block_peaks using (run_id)
    window own as (partition by run_id order by block)
),

peaks as (
    select
        *,
        loss_peaks and high_loss and highest_loss - usual_loss >= getvariable('loss_spike.min_ratio') * reach as of_loss
    from block_peaks
    inner join neighbourhoods using (run_id, block)
    where reach is not null and (of_loss or (norm_peaks and high_norm))
),

spikes as (
    select
        run_id,
        if(of_loss, 'loss', 'grad_norm') as metric,
        min(step) filter (if(of_loss, log_loss = highest_loss, grad_norm = highest_norm)) as step,
        if(of_loss, usual_loss, usual_norm) as before,
        if(of_loss, highest_loss, highest_norm) as after,
        count(*) filter (log_loss > (usual_loss + highest_loss) / 2) as lines
    from (
        select *, unnest(range(block_lines() * (block - 1), block_lines() * (block + 2)))::integer as point from peaks
    )
    inner join curve_points using (run_id, point)
    group by run_id, block, of_loss, before, after
),

-- The start of a shift is part of the shift.
rises as (
    select run_id, 2 * step - shown_at as since, settled_step from loss_moves where moved and size > 0
)

select spikes.*
from spikes
anti join rises on spikes.run_id = rises.run_id and step between since and settled_step
