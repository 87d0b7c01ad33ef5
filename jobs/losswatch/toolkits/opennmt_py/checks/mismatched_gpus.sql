-- `world_size` and `gpu_ranks` disagree, and no `master_ip` says that the other ranks are on other machines.
with lists as (
    select
        *,
        coalesce(len(option_items(o['device_list'])), 0) as ranks,
        coalesce(option_count(o['devices']), if(o['devices'] = '0' and ranks > 0, 0, null), if(ranks > 1, 1, null))
            as world
    from checked_attempts
    where family = 'opennmt-py' and not launched and o['reported.devices'] is null
)

select
    run_id,
    attempt,
    case when ranks >= world then 'refused' when ranks = 0 then 'fails' else 'warning' end as severity,
    if(ranks = world, name['device_list'], name['devices']) as key,
    case
        when ranks = world
            then format(
                '{} does not begin at 0, so the trainer refuses to start. They are ranks, not GPU numbers.', key
            )
        else format(
            '{} is {} and {} lists {}, so the trainer {}.',
            key, world, name['device_list'], ranks,
            case
                when ranks > world then 'refuses to start'
                when ranks = 0 then 'starts no process and exits at once, with no error'
                else 'waits for ranks that never join'
            end
        )
    end as summary,
    case
        when ranks = world then '<edits>, and choose GPUs with CUDA_VISIBLE_DEVICES.'
        when ranks > world then '<edits>.'
        else format('<edits>, or {}: {}.', key, greatest(ranks, 1))
    end as advice,
    concat_ws(
        ', ',
        if(ranks > world or world > 64, name['devices'] || ': ' || greatest(ranks, 1), null),
        name['device_list'] || ': ' || range(if(ranks > world or world > 64, greatest(ranks, 1), world))::varchar
    ) as edits
from lists
where ranks > world
    or (ranks = world and not list_contains(option_items(o['device_list']), '0'))
    or (ranks < world and world > 1 and coalesce(o['master'], 'localhost') in ('localhost', '127.0.0.1'))
