-- One row per block around which a curve moves far more than it has lately. A `novel` jump is larger than the curve's
-- recent rises.
-- key: run_id, signal, block
-- needs: block_moves
-- columns: run_id run_key, signal varchar, block integer, direction tinyint, novel boolean
select
    run_id,
    signal,
    block,
    sign(jump) as direction,
    abs(jump) > 1.5 * coalesce(max(greatest(move, before - earlier)) over lately, 0) as novel
from block_moves
window
    own as (partition by run_id, signal order by block),
    recently as (own rows 4 preceding),
    lately as (own rows between 24 preceding and 2 preceding)
qualify
    abs(jump) >= min_jump
    and abs(jump)
        >= getvariable('curves.screen_ratio') * least(avg(abs(move)) over recently, avg(abs(bend)) over recently)
    and abs(jump) >= 0.6 * avg(reach) over (own rows between 6 preceding and 1 preceding)
    -- Learning sets in abruptly, so a fall counts only after six blocks have shown the loss's trend.
    and (jump > 0 or signal = 'batch' or (novel and block >= 6))
