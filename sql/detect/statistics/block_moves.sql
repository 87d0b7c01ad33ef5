-- One row per block of the loss, and of the batch, in a run where that curve may jump. `jump` is how far the next block
-- lies outside the range from the level `before` to its trend. `move` and `bend` are the slope and curvature there.
-- key: run_id, signal, block
with signals as (
    select run_id, block, true as of_loss, loss as level, loss_reach as reach from curve_blocks
    union all
    select run_id, block, false, batch, batch_reach
    from curve_blocks
    semi join (from curve_ranges where batch_range >= screen_share() * getvariable('changes.min_unprompted_size'))
        using (run_id)
    where batch is not null
),

-- The block in the middle may straddle the jump, so its neighbours are compared.
neighbours as (
    select
        * exclude (level),
        lag(level, 3) over own as earlier,
        lag(level, 2) over own as previous,
        lag(level) over own as before,
        lead(level) over own as after
    from signals
    window own as (partition by run_id, of_loss order by block)
),

moves as (
    select
        * exclude (previous, after),
        screen_share()
        * if(of_loss, getvariable('loss_shift.min_unprompted_size'), getvariable('changes.min_unprompted_size'))
            as min_jump,
        beyond(after, before, before + (before - coalesce(earlier, previous, before))) as jump,
        before - previous as move,
        before - 2 * previous + earlier as bend
    from neighbours
)

select * exclude (of_loss), if(of_loss, 'loss', 'batch') as signal
from moves
semi join (
    select run_id, of_loss from moves where abs(jump) >= min_jump and (jump > 0 or not of_loss or block >= 6)
) using (run_id, of_loss)
