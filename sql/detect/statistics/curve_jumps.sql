-- One row per place where training loss or the measured batch steps away from its recent trend, with no regard to
-- what changed. `point` is the first on the new level. A `novel` jump is larger than the curve's recent rises.
-- key: run_id, signal, point
with signals as (
    select
        run_id,
        block,
        'loss' as signal,
        loss as level,
        loss_reach as reach,
        getvariable('loss_shift.min_unprompted_size') as min_size
    from curve_blocks
    union all
    select run_id, block, 'batch', batch, batch_reach, getvariable('changes.min_unprompted_size')
    from curve_blocks
    semi join (
        select run_id from curve_blocks
        group by run_id
        having max(batch) - min(batch) >= screen_share() * getvariable('changes.min_unprompted_size')
    ) using (run_id)
    where batch is not null
),

-- The block in the middle may straddle the jump, so its neighbours are compared.
neighbours as (
    select
        *,
        lag(level) over own as before,
        lag(level, 3) over own as earlier,
        lead(level) over own as after,
        beyond(after, before, before + (before - coalesce(earlier, lag(level, 2) over own, before))) as jump,
        before - lag(level, 2) over own as move,
        before - 2 * lag(level, 2) over own + earlier as bend
    from signals
    window own as (partition by run_id, signal order by block)
),

jumping_blocks as (
    select
        run_id,
        signal,
        block,
        sign(jump) as direction,
        abs(jump) > 1.5 * coalesce(max(greatest(move, before - earlier)) over lately, 0) as novel
    from neighbours
    semi join (
        select run_id, signal from neighbours
        where abs(jump) >= screen_share() * min_size and (jump > 0 or signal = 'batch' or block >= 6)
    ) using (run_id, signal)
    window
        own as (partition by run_id, signal order by block),
        recently as (own rows 4 preceding),
        lately as (own rows between 24 preceding and 2 preceding)
    qualify
        abs(jump) >= screen_share() * min_size
        and abs(jump)
            >= getvariable('curves.screen_ratio') * least(avg(abs(move)) over recently, avg(abs(bend)) over recently)
        and abs(jump) >= 0.6 * avg(reach) over (own rows between 6 preceding and 1 preceding)
        -- Learning sets in abruptly, so a fall counts only after six blocks have shown the loss's trend.
        and (jump > 0 or signal = 'batch' or (novel and block >= 6))
),

first_blocks as (
    select * from jumping_blocks
    qualify
        lag(block * direction)
            over (partition by run_id, signal order by block) is distinct from (block - 1) * direction
),

-- The running sum of deviations from the mean is furthest from 0 at the last point of the old level.
deviations as (
    select
        first_blocks.*,
        point,
        step,
        if(signal = 'loss', log_loss, log_batch) as level,
        direction * (avg(level) over (partition by run_id, signal, block) - level) as deviation
    from (
        select *, unnest(range(block_lines() * (block - 1), block_lines() * (block + 3)))::integer as point
        from first_blocks
    ) as first_blocks
    inner join curve_points using (run_id, point)
),

running_sums as (
    select *, round(sum(deviation) over (partition by run_id, signal, block order by point), 9) as total from deviations
)

select run_id, signal, point, step, bool_or(novel) as novel
from (
    select run_id, signal, novel, arg_max(point, (total, point)) + 1 as point, arg_max(step, (total, point)) as step
    from running_sums
    where total is not null
    group by run_id, signal, block, novel
)
group by run_id, signal, point, step
