-- One row per block of a run whose speed varies enough for a slowdown. The speed `falls` there if this block and the
-- next are far below the `usual` speed before them.
-- key: run_id, block
-- needs: curve_ranges where speed_range >= getvariable('slowdown.min_size')
-- columns: run_id run_key, block integer, last_step bigint, speed double, seconds double, usual double, falls boolean
select
    run_id,
    block,
    last_step,
    speed,
    seconds,
    avg(speed) over (own rows between 11 preceding and 2 preceding) as usual,
    usual - greatest(speed, lead(speed) over own) >= getvariable('slowdown.min_size')
    and lead(speed) over own is not null as falls
from curve_blocks
semi join (from curve_ranges where speed_range >= getvariable('slowdown.min_size')) using (run_id)
where speed is not null
window own as (partition by run_id order by block)
