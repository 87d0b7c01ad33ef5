-- The three changes that would help most. Open incidents of one kind that call for the same thing are one change.
-- Where their advice differs, as between toolkits, `example` is the run that this advice was given for.
with remedies as (
    select
        kind,
        arg_min(advice, rank) as advice,
        if(min(advice) != max(advice), arg_min(name, rank), null) as example,
        sum(runs)::bigint as runs,
        sum(gpu_hours_lost) as gpu_hours_lost,
        sum(stake) as worth,
        min(rank) as rank
    from open_incidents
    left join (select finding_id, name from findings inner join runs using (run_id)) using (finding_id)
    where advice is not null
    group by kind, if(kind in ('crash', 'config', 'bad_host', 'harmful_setting', 'slowdown'), advice, null)
    union all
    -- Early stopping needs some of these hours, so a quarter are taken to be avoidable.
    select
        'after_best',
        if(
            2 * sum(after_best_gpu_hours) filter (status = 'stopped_early') > sum(after_best_gpu_hours),
            'Early stopping spent these hours waiting. Less patience saves some, but may miss a late gain.',
            'Stop sooner once the score has peaked: turn on early stopping, or give it less patience.'
        ),
        null, count(*), sum(after_best_gpu_hours), sum(after_best_gpu_hours) / 4, null
    from costs
    inner join runs using (run_id)
    -- The incidents of these findings have claimed such hours already.
    anti join (from findings where kind in ('divergence', 'overfitting', 'plateau') and severity != 'info')
        using (run_id)
    where after_best_gpu_hours > 0
    having sum(after_best_gpu_hours) >= (select greatest(sum(gpu_hours) / 10, 1) from costs)
)

select kind, advice_for(runs, advice) as advice, example, runs, round(gpu_hours_lost, 3) as gpu_hours_lost
from remedies
order by round(worth, 3) desc, rank
limit 3
