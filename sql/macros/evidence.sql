-- How the link stage weighs evidence, whether it joins files into a process or processes into a run (docs/runs.md).

-- The pairs that are worth weighing. `keyed` has a row for each `key` under which a `node` `seeks` a predecessor or
-- `offers` to be one. A seeker is paired with the eight offers before its `position`, so the pairs grow only as the
-- nodes do. If more than eight of them were busy at once, the key tells too little and gives no pair.
create or replace macro candidate_pairs(keyed) as table
with counted_offers as materialized (
    select
        *, sum(offers::integer) over (partition by key order by position rows unbounded preceding)::bigint as number
    from query_table(keyed)
    where (seeks or offers) and key in (select key from query_table(keyed) where seeks)
),

offers as materialized (
    select key, number, node, busy_from, busy_to from counted_offers where offers
),

places_in_line as (
    select seekers.node, key, nearness, unnest(range(greatest(last_number - 7, 1), last_number + 1)) as number
    from (select *, number - offers::integer as last_number from counted_offers where seeks) as seekers
    anti join (
        select newest.key, newest.number as last_number
        from offers as newest
        inner join offers as ninth on newest.key = ninth.key and newest.number - 8 = ninth.number
        where ninth.busy_to >= newest.busy_from and newest.busy_to >= ninth.busy_from
    ) using (key, last_number)
)

select places_in_line.node as seeker, offers.node as candidate, max(nearness) as nearness
from places_in_line
inner join offers using (key, number)
where seeker != candidate
group by all;

-- Each seeker's best candidate among the `weighed` pairs, if it has one. A pair needs 8 points, its `hints` included.
-- The highest `rank` and then the most `points` win. Of equals that followed one another, the one at the least
-- `distance` wins. Equals that were busy at once in different files are told apart by their hints, or else none wins.
create or replace macro best_candidates(weighed) as table
with leaders as (
    from query_table(weighed)
    where points + hints >= 8
    qualify rank * 100 + points = max(rank * 100 + points) over (partition by seeker)
),

rivals as (
    from leaders
    window by_distance as (partition by seeker order by distance)
    qualify row_number() over by_distance = 1 or (
        file != first(file) over by_distance
        and busy_from < first(busy_to) over by_distance and first(busy_from) over by_distance < busy_to
    )
)

from rivals
qualify count(*) over (partition by seeker order by hints desc) = 1;

-- Whether a curve could go from one loss to the other between two lines.
create or replace macro loss_carries_on(one, other) as coalesce(abs(other - one) < 0.05 * abs(one), false);

-- Points for a fact that both sides may state: `agreed` if they agree, `opposed` if they differ, and none if unknown.
create or replace macro points_for(agreement, agreed, opposed) as
    case when agreement then agreed when not agreement then opposed else 0 end;
