-- A running run is very unlikely to beat the best finished run of its task, or a baseline that the config names.
-- severity: warning against a baseline; otherwise info, since most runs of a sweep lose.
with contenders as (
    select distinct task, run_id, name, best_value, best_is_highest, true as named from baselines
    union all
    select task, run_id, name, best_value, best_is_highest, false
    from runs
    anti join (from run_findings where kind = 'implausible_score' and severity != 'info') using (run_id)
    where status in ('finished', 'stopped_early')
),

rivals as (
    select task, named, arg_min(contenders, (badness(best_value, best_is_highest), run_id)) as rival
    from contenders
    group by task, named
),

losers as (
    select
        runs.run_id, runs.attempts, named, rival, forecasts.* exclude (run_id), gpus,
        in_units_of(forecasts.metric, after_gain(
            best, utmost + getvariable('behind.margin'), forecasts.higher_is_better
        )) as hope
    from runs
    inner join forecasts on runs.run_id = forecasts.run_id and best_metric = forecasts.metric
    inner join (select run_id, metric, best, utmost from timed_gains) as gains
        on runs.run_id = gains.run_id and best_metric = gains.metric
    inner join rivals using (task)
    left join (select run_id, attempt, gpus from attempt_outcomes) as latest
        on runs.run_id = latest.run_id and runs.attempts = latest.attempt
    where status = 'running' and runs.run_id not in (select run_id from baselines)
        and badness(hope, higher_is_better) > badness(rival.best_value, higher_is_better)
    qualify named = bool_or(named) over (partition by runs.run_id)
)

select
    run_id,
    '' as incident,
    if(named, 'warning', 'info') as severity,
    attempts as attempt,
    step,
    'validation_' || metric as metric,
    rival.best_value as before,
    value as after,
    concat(
        format(
            'It is heading for a validation {} of {} ({} to {}), where {}, {}, has {}.',
            losers.metric, figure(value), figure(low), figure(high),
            if(named, 'the baseline', 'the best finished run of its task'), rival.name, figure(rival.best_value)
        ),
        format(
            ' Stopping it would save about {} {}.', figure(if(gpus = 0, hours_left, gpu_hours_left)),
            if(gpus = 0, 'hours', 'GPU-hours')
        )
    ) as summary,
    'Stop it unless you need its result for a comparison. `losswatch diff` shows what differs.' as advice,
    end_path as path,
    end_line as line,
    ended_at as logged_at
from losers
inner join (select run_id, end_path, end_line, ended_at from outlooks) using (run_id)
