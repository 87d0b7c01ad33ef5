-- `world_size` and `gpu_ranks` disagree, and no `master_ip` says that the other ranks are on other machines.
with lists as (
    select *, option_count(o['devices']) as world, coalesce(len(option_items(o['device_list'])), 0) as ranks
    from checked_attempts
    where family = 'opennmt-py' and not launched and o['reported.devices'] is null
)

select
    run_id,
    attempt,
    if(ranks < world, 'warning', 'critical') as severity,
    if(ranks = world, name['device_list'], name['devices']) as key,
    case
        when ranks = world
            then format(
                '{} does not begin at 0, so the trainer refuses to start. They are ranks, not GPU numbers.', key
            )
        else format(
            '{} is {} and {} lists {}, so the trainer {}.',
            key, world, name['device_list'], ranks,
            if(ranks > world, 'refuses to start', 'waits for ranks that never join')
        )
    end as summary,
    case
        when ranks = world
            then format('Set {}: {}, and choose GPUs with CUDA_VISIBLE_DEVICES.', key, range(ranks)::varchar)
        when ranks > world then format('Set {}: {}.', key, ranks)
        else format('List {} ranks from 0 in {}, or set {}: {}.', world, name['device_list'], key, greatest(ranks, 1))
    end as advice
from lists
where ranks > world
    or (ranks = world and not list_contains(option_items(o['device_list']), '0'))
    or (ranks < world and world > 1 and coalesce(o['master'], 'localhost') in ('localhost', '127.0.0.1'))
