-- Every launch with its `process`: the launch in which that process begins, whichever files it went on to write.
-- key: launch
with forest as materialized (
    select
        coalesce(copies.launch, part_links.launch) as node,
        if(copies.launch != original, original, parent) as parent,
        original
    from copies
    full join (from part_links union all from history_links anti join part_links using (launch)) as part_links
        on copies.launch = part_links.launch
)

select node as launch, root as process, coalesce(original, node) as original
from roots(forest)
inner join forest using (node)
