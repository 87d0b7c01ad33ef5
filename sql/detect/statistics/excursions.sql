-- One row per stretch in which a run's loss was far above its best for long. It `lasts` if the run ends in it. A rise
-- that a restart or a change explains is a loss shift, unless it undoes all that was learned.
-- key: run_id, step
-- needs: loss_levels where rise >= getvariable('divergence.min_rise')
-- columns: run_id run_key
with levels_since_shift as (
    -- `held` is the higher of two levels in a row, so that one lucky level does not count as the best.
    select
        loss_levels.*,
        max(log_loss) over (partition by run_id order by level rows 1 preceding) as held,
        abs(log_loss - lag(log_loss) over (partition by run_id order by level)) as move,
        first_value(log_loss) over whole as initial,
        last_value(log_loss) over whole as final
    from loss_levels
    semi join (from loss_levels where rise >= getvariable('divergence.min_rise')) using (run_id)
    left join last_shifts using (run_id)
    window whole as (partition by run_id order by level rows between unbounded preceding and unbounded following)
    qualify
        (first_step <= settled_step) is not true
        or (
            final >= initial - getvariable('divergence.min_rise') and final - training_before >= ln(2)
            and rescaled is not true
        )
),

levels_against_best as (
    select
        *,
        min(held) over (partition by run_id order by level) as best,
        median(move) over (partition by run_id) as usual_move,
        log_loss - best >= getvariable('divergence.min_rise') as away,
        log_loss - best < getvariable('divergence.min_rise') / 2 as near_best
    from levels_since_shift
),

stretches as (
    select *, count(*) filter (near_best) over (partition by run_id order by level) as stretch from levels_against_best
)

select
    run_id,
    min(first_step) filter (away) as step,
    max(last_step) as end_step,
    max(last_step) filter (near_best) as good_step,
    min(best) as before,
    max(log_loss) as peak,
    arg_max(log_loss, level) as after,
    count(*) filter (away) as levels_away,
    levels_away / sum(count(*)) over (partition by run_id) as share,
    count(*) filter (levels_away > 0) over (partition by run_id) as excursions,
    stretch = max(stretch) over (partition by run_id)
    and after - before >= getvariable('divergence.min_rise') as lasts
from stretches
group by run_id, stretch
qualify
    (
        levels_away >= getvariable('divergence.min_levels')
        or (levels_away > 0 and after - before >= ln(2) and after >= any_value(initial))
    )
    and peak - before >= getvariable('divergence.min_ratio') * any_value(usual_move)
    and plain_loss(peak) - plain_loss(before) >= getvariable('divergence.min_nats')
