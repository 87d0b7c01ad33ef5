-- One row per run and cause that ended its attempts, with the `first` and the `latest` of them. `ending` sorts the
-- causes into a few classes.
-- key: run_id, ending, cause
-- needs: diagnoses
-- columns: run_id run_key, ending varchar, attempts integer[], severity varchar, saved_step bigint,
-- columns: latest struct(is_last boolean, status varchar, resumed_from bigint)
with endings as (
    select
        * replace (
            case
                when ending != 'error' or kind is null or kind in ('machine', 'symptom') then ending
                when kind = 'memory' then 'out_of_memory'
                else kind
            end as ending
        )
    from diagnoses
),

endings_by_cause as (
    select
        run_id,
        ending,
        cause,
        count(*) as times,
        list_sort(list(attempt)) as attempts,
        list_sort(list_distinct(list(at_step))) as steps,
        arg_min(endings, attempt) as first,
        arg_max(endings, attempt) as latest,
        bool_or(trained) as trained,
        list_sort(list_distinct(list(host))) as hosts
    from endings
    group by run_id, ending, cause
),

-- A run that had diverged, had stopped improving or was of no use was probably stopped on purpose.
hopeless_runs as (
    select distinct run_id, true as hopeless
    from (
        select run_id from divergences where end_step is null
        union all
        select run_id from learning where guessing
        union all
        select run_id from overfits
        union all
        select run_id from useless_models
        union all
        select run_id from plateaus where long
    )
)

select
    endings_by_cause.*,
    case
        -- Whoever started the next job in the same log knows that this one ended.
        when ending in ('silence', 'signal') and latest.followed then 'info'
        when cause = 'hang_at_start' or (cause in ('no_first_step', 'slow_on_cpu') and latest.broken is not null)
            then 'warning'
        -- A start that ran out of RAM will do so again.
        when cause = 'killed' and not trained and latest.is_last then 'warning'
        when ending = 'interrupt' then 'info'
        when ending in ('time_limit', 'signal') and not latest.is_last then 'info'
        when ending in ('silence', 'signal') and (not trained or hopeless) then 'info'
        -- With no planned end, the log may be a copy of one that goes on.
        when ending = 'silence' and latest.status = 'unknown' then 'info'
        when ending = 'silence' and latest.last_step < getvariable('crash.trial_share') * latest.planned_steps
            and (latest.seconds >= 3600 * getvariable('lost_time.warning_hours')) is not true then 'info'
        when ending in ('silence', 'signal', 'time_limit') then 'warning'
        when latest.is_last and not latest.overcome and latest.status not in ('running', 'finished', 'stopped_early')
            then 'critical'
        -- The user has mended these, and they say nothing of the machine.
        when ending in ('out_of_memory', 'file') and latest.status in ('finished', 'stopped_early') then 'info'
        when trained then 'warning'
        else 'info'
    end as severity,
    hopeless,
    saved_step,
    has_saved,
    run_id in (select run_id from useless_models) as useless
from endings_by_cause
left join hopeless_runs using (run_id)
left join (select run_id, max(step) filter (usable) as saved_step, true as has_saved from checkpoints group by run_id)
    using (run_id)
