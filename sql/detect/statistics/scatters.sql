-- One row per run whose loss is uneven enough to hold a swing. A short one shows in the reach of the blocks, and a
-- longer one leaves them `scattered` about a line.
-- key: run_id
-- needs: curve_ranges where last_block >= 6
-- columns: run_id run_key
select
    run_id,
    min(block) filter (block > last_block - max_swing_bins() / block_lines()) as first_block,
    any_value(last_block) as last_block,
    sqrt(greatest(var_pop(loss) * (1 - finite(regr_r2(loss, ln(block)))), 0))
    >= getvariable('periodic_loss.min_swing') / 5 as scattered
from late_blocks
group by run_id
having scattered or avg(loss_reach) >= getvariable('periodic_loss.min_swing') / 4
