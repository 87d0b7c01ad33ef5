-- What an attempt did after a progress line besides training, and the sentences of the epochs that ended there.
-- key: process, after_step
with interruptions as (
    select process, after_step, kind, number from marks where kind in ('validation', 'save', 'epoch', 'shard')
    union all
    select process, coalesce(after_step, step), 'validation', null from scores
)

select
    process,
    after_step,
    case
        when bool_or(kind = 'validation') then 'validation'
        when bool_or(kind = 'save') then 'save'
        else 'epoch'
    end as pause,
    sum(number) filter (kind = 'epoch')::bigint as ended_epoch_sentences
from interruptions
group by process, after_step
