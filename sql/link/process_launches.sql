-- Every launch with its `process`: the launch in which that process begins, whichever files it went on to write.
-- key: launch
with parts as (
    from part_links union all from verdict_links
),

forest as materialized (
    select
        coalesce(copies.launch, links.launch) as node,
        if(copies.launch != original, original, parent) as parent,
        original
    from copies
    full join (from parts union all from history_links anti join parts using (launch)) as links
        on copies.launch = links.launch
)

select node as launch, root as process, coalesce(original, node) as original
from roots(forest)
inner join forest using (node)
