-- One row per block of the loss, and of the batch, in a run where that curve may jump. `jump` is how far the next block
-- lies outside the range from the level `before` to its trend. `move` and `bend` are the slope and curvature there.
-- key: run_id, signal, block
with signals as (
    select
        run_id,
        block,
        'loss' as signal,
        loss as level,
        loss_reach as reach,
        screen_share() * getvariable('loss_shift.min_unprompted_size') as min_jump
    from curve_blocks
    union all
    select run_id, block, 'batch', batch, batch_reach, screen_share() * getvariable('changes.min_unprompted_size')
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
    window own as (partition by run_id, signal order by block)
),

moves as (
    select
        * exclude (previous, after),
        beyond(after, before, before + (before - coalesce(earlier, previous, before))) as jump,
        before - previous as move,
        before - 2 * previous + earlier as bend
    from neighbours
)

select *
from moves
semi join (
    select run_id, signal from moves where abs(jump) >= min_jump and (jump > 0 or signal = 'batch' or block >= 6)
) using (run_id, signal)
