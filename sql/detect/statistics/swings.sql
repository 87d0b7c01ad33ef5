-- One row per run whose training loss has lately gone up and down with a steady period of 5 to 60 progress lines.
-- key: run_id
with moves as (
    select
        run_id,
        block,
        abs(loss - lag(loss) over (partition by run_id order by block)) as move,
        loss_reach as reach,
        max(block) over (partition by run_id) as last_block
    from curve_blocks
    qualify block > greatest(last_block - 40, last_block / 4) and last_block >= 12
),

-- Noise moves the mean of a block by about a quarter of its reach. Swings move it by more.
screened as (
    select run_id, 5 * min(block) as first_point, 5 * max(block) + 5 as end_point
    from moves
    group by run_id
    having avg(move) >= greatest(avg(reach) / 3, getvariable('periodic_loss.min_swing') / 5)
),

residuals as (
    select
        run_id,
        point,
        step,
        log_loss,
        log_loss - regr_intercept(log_loss, point) over run - point * regr_slope(log_loss, point) over run as residual
    from (select run_id, unnest(range(first_point, end_point))::integer as point from screened)
    inner join curve_points using (run_id, point)
    window run as (partition by run_id)
),

echoes as (
    select
        early.run_id,
        late.point - early.point as lag,
        finite(corr(early.residual, late.residual)) as correlation,
        median(late.step - early.step) as period,
        min(early.step) as step,
        avg(early.log_loss) as level,
        quantile_cont(early.residual, 0.95) - quantile_cont(early.residual, 0.05) as swing
    from (select *, unnest(range(point + 2, point + 61))::integer as later from residuals) as early
    inner join residuals as late on early.run_id = late.run_id and early.later = late.point
    group by all
    having count(*) >= 2 * lag
),

crests as (
    select *
    from echoes
    window own as (partition by run_id order by lag)
    qualify
        correlation
        >= greatest(getvariable('periodic_loss.min_correlation'), lag(correlation) over own, lead(correlation) over own)
        and min(correlation) over own < -0.2
        and swing >= getvariable('periodic_loss.min_swing')
)

select run_id, step, period::bigint as period, level - swing / 2 as before, level + swing / 2 as after
from crests
qualify row_number() over (partition by run_id order by lag) = 1
