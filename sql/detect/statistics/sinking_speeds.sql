-- One row per attempt whose speed has sunk steadily from its first tenth to its last, with a batch of the same size.
-- Speeds are on the log scale, and `lost` is in seconds.
-- key: run_id, attempt
-- needs: curve_ranges where blocks >= 10 and speed_range >= getvariable('slowdown.min_gradual_size')
-- columns: run_id run_key, attempt integer, step bigint, last_step bigint, before double, after double, lost double
with uneven_attempts as (
    select run_id, first_attempt, min(block) as first_block, max(block) + 1 - min(block) as blocks
    from curve_blocks
    semi join (from curve_ranges where speed_range >= getvariable('slowdown.min_gradual_size')) using (run_id)
    where speed is not null and first_attempt = last_attempt
    group by run_id, first_attempt
    having count(*) >= 10 and -regr_slope(speed, block) * blocks >= getvariable('slowdown.min_gradual_size') / 2
),

tenths as (
    select
        run_id,
        first_attempt as attempt,
        10 * (block - first_block) // blocks as tenth,
        min(first_step) as first_step,
        max(last_step) as last_step,
        median(speed) as speed,
        avg(batch) as batch,
        sum(seconds) as seconds
    from curve_blocks
    inner join uneven_attempts using (run_id, first_attempt)
    where speed is not null and first_attempt = last_attempt
    group by all
),

falls as (
    select
        *,
        first_value(speed) over by_tenth as initial,
        lag(speed, 2) over by_tenth - speed as fall
    from tenths
    window by_tenth as (partition by run_id, attempt order by tenth)
)

select
    run_id,
    attempt,
    min(first_step) as step,
    max(last_step) as last_step,
    any_value(initial) as before,
    arg_max(speed, tenth) as after,
    sum(seconds * (1 - exp(speed - initial))) as lost
from falls
group by run_id, attempt
having
    before - after >= getvariable('slowdown.min_gradual_size')
    and corr(speed, tenth) <= -0.8
    -- One sharp fall, even across two tenths, is no steady one.
    and max(fall) <= 2 / 3 * (before - after)
    and (abs(arg_min(batch, tenth) - arg_max(batch, tenth)) >= getvariable('changes.large_size')) is not true
