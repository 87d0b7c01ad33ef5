-- `accum_count` and `accum_steps` differ in length, or `accum_steps` is out of order or does not begin at 0.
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
    case
        when counts != len(starts) then 'refused'
        when list_min(starts) > 0 and o['checkpoint'] is null then 'fails'
        else 'warning'
    end as severity,
    name['accumulation_steps'] as key,
    case severity
        when 'refused' then format(
            '{} has {} and {} has {}. The trainer stops unless they pair up.',
            name['accumulation'], counted(counts, 'value'), key, len(starts)
        )
        when 'fails' then format('{} does not begin at 0, so the first step has no count and the trainer crashes.', key)
        else format('{} is not in rising order, so an entry of {} never applies.', key, name['accumulation'])
    end as summary,
    'Give each count the step at which it begins: <edits>.' as advice,
    key || ': ' || if(
        severity = 'refused', range(0, counts * 10000, 10000), list_prepend(0, list_sort(starts)[2:])
    )::varchar as edits
from lists
where counts != len(starts) or starts != list_sort(starts) or (list_min(starts) > 0 and o['checkpoint'] is null)
