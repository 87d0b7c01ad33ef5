-- One row per block in which a swing is looked for. The first third of a run falls too steeply for a trend, and an edit
-- that moved the loss begins a new one.
-- key: run_id, block
with edits as (
    select run_id, max(step) as edited_step from loss_moves where moved and edited and restarted group by run_id
)

select run_id, block, last_block, first_step, last_step, loss, loss_reach
from curve_blocks
inner join (select run_id, last_block, edited_step from curve_ranges left join edits using (run_id)) using (run_id)
where loss is not null and (first_step <= edited_step) is not true and block >= last_block // 3 and last_block >= 6
