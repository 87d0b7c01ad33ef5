-- The three changes that would help most. Open incidents of one kind that call for the same thing are one change.
with remedies as (
    select
        kind,
        arg_min(advice, rank) as advice,
        sum(runs)::bigint as runs,
        sum(gpu_hours_lost) as gpu_hours_lost,
        sum(stake) as worth,
        min(rank) as rank
    from open_incidents
    where advice is not null
    group by kind, if(kind in ('crash', 'config', 'bad_host', 'harmful_setting'), advice, null)
    union all
    select
        'after_best', 'Stop sooner once the score has peaked: turn on early stopping, or give it less patience.',
        count(*) filter (after_best_gpu_hours > 0), sum(after_best_gpu_hours), 0, null
    from costs
    having sum(after_best_gpu_hours) >= greatest(sum(gpu_hours) / 10, 1)
)

select kind, advice_for(runs, advice) as advice, runs, round(gpu_hours_lost, 3) as gpu_hours_lost
from remedies
order by round(worth, 3) desc, rank
limit 3
