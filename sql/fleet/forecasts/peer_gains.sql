-- One row per curve of an unfinished run that at least three finished peers outlasted, with what the ten that were
-- most like it at its step went on to gain, and the age at which they usually ended.
-- key: curve
-- needs: peer_curves where finished
-- columns: curve integer, peers bigint, gains double[], peers_age double
with subjects as (
    select curve, task_pool, choices, point, (planned_end - origin)::double as planned_age
    from peer_curves
    inner join (select run_id, planned_end from outlooks) using (run_id)
),

-- A peer that was set to train for much less or much more than the run says little of where the run will end.
comparisons as materialized (
    select
        curve,
        peer,
        peers.end_age,
        peers.task_pool = subjects.task_pool as same_task,
        if(same_task, 0, 2) + differing_choices(peers.choices, subjects.choices) as differences,
        theirs.point.level - badness(ln(peers.best), peers.higher_is_better) as gain,
        subjects.point.level - theirs.point.level as level,
        subjects.point.half_gain - theirs.point.half_gain as half_gain,
        subjects.point.late_gain - theirs.point.late_gain as late_gain,
        subjects.point.setback - theirs.point.setback as setback,
        0.75 * (gain_to_come(subjects.point) - gain_to_come(theirs.point)) as promise
    from peer_pairs as theirs
    inner join subjects using (curve)
    inner join (select curve as peer, * exclude (curve, point, pools) from peer_curves) as peers using (peer)
    where (peers.end_age > 1.25 * planned_age) is not true
        and (peers.status = 'stopped_early' or (1.25 * peers.end_age::double < planned_age) is not true)
),

-- `catching_up` is the share of a lag that the runs of a task make up later. `keeping_promise` is how far the rest of
-- a gain follows from the slope of the curve.
spreads as (
    select
        curve,
        stddev_pop(level) + 0.001 as level_spread,
        stddev_pop(half_gain) + 0.001 as half_spread,
        stddev_pop(late_gain) + 0.001 as late_spread,
        stddev_pop(setback) + 0.001 as setback_spread,
        if(count(*) filter (same_task) >= 5, learned_share(regr_slope(gain, -level) filter (same_task)), 0)
            as catching_up,
        if(count(*) >= 5, learned_share(regr_slope(gain, -promise)), 0.5) * (1 - catching_up) as keeping_promise
    from comparisons
    group by curve
    having count(*) >= 3
),

distances as (
    select
        curve,
        end_age,
        least(greatest(gain + if(same_task, catching_up * level, 0) + keeping_promise * promise, 0), 10) as own_gain,
        differences + abs(level) / level_spread + abs(half_gain) / half_spread + abs(late_gain) / late_spread
            + abs(setback) / setback_spread as distance,
        -- Sums differ in their last bits with the order of the threads, so distances are rounded and ties broken.
        (round(least(distance, 1e6) * 1000)::bigint << 32) + peer as nearness
    from comparisons
    inner join spreads using (curve)
)

select
    curve,
    count(*) as peers,
    nearest_repeated(arg_min(own_gain, nearness, 10)) as gains,
    list_median(nearest_repeated(arg_min(end_age, nearness, 10))) as peers_age
from distances
group by curve
