-- One row per curve of an unfinished run and finished `peer` that outlasted it, with the peer's `point` at its age.
-- key: curve, peer
with lent_peers as (
    -- A pool lends at most 64 peers, so the pairs grow only as the runs do. The order of run ids is as good as random.
    select pool, unnest(min(curve, 64)) as peer
    from (select curve, unnest(pools) as pool from peer_curves where finished)
    group by pool
),

pairs as (
    select distinct curve, peer, age
    from (
        select curve, point.age, unnest(pools) as pool
        from peer_curves
        semi join outlooks using (run_id)
        where validations >= 3
    )
    inner join lent_peers using (pool)
),

peer_points as (
    select peer, point.age, point
    from (
        select peer, unnest(points) as point
        from score_curves
        inner join (select curve as peer, run_id, metric from peer_curves where curve in (select peer from pairs))
            using (run_id, metric)
    )
),

points_at_ages as (
    select peer, ages.age, point
    from (select distinct peer, age from pairs) as ages
    asof join peer_points using (peer, age)
    where point.age >= 0.7 * ages.age
)

select curve, peer, point
from pairs
inner join points_at_ages using (peer, age)
inner join (select curve as peer, end_age from peer_curves) using (peer)
where end_age > age
