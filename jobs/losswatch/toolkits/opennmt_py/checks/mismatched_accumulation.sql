-- `accum_count` and `accum_steps` differ in length, or `accum_steps` is out of order.
with lists as (
    select
        *,
        len(option_items(o['accumulation'])) as counts,
        try_cast(option_items(o['accumulation_steps']) as bigint[]) as starts
    from checked_attempts
    where family = 'opennmt-py'
)

select
    run_id,
    attempt,
    if(counts = len(starts), 'warning', 'critical') as severity,
    name['accumulation_steps'] as key,
    if(
        counts = len(starts),
        format('{} is not in rising order, so an entry of {} never applies.', key, name['accumulation']),
        format(
            '{} has {} and {} has {}. The trainer stops unless they pair up.',
            name['accumulation'], counted(counts, 'value'), key, len(starts)
        )
    ) as summary,
    format(
        'Give each count the step at which it begins, such as {}: {}.', key, range(0, counts * 10000, 10000)::varchar
    ) as advice
from lists
where (counts != len(starts) and not launched) or (counts = len(starts) and starts != list_sort(starts))
