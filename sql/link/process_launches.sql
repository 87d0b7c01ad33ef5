-- Every launch with its `process`: the launch in which that process begins, whichever files it went on to write.
with links as (
    select launch, parent from continued_launches
    union all
    select launch, parent from companion_launches
),

forest as (
    select
        coalesce(copies.launch, links.launch) as node,
        if(copies.launch != original, original, parent) as parent
    from copies
    full join links on copies.launch = links.launch
)

select node as launch, root as process from roots(forest)
