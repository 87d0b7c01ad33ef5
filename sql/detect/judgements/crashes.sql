-- One row per run and cause that ended its attempts, with the `first` and the `latest` of them. An attempt is
-- `overcome` if a later one got further. A log that breaks off with no message has the cause `silence`.
-- key: run_id, cause
with endings as (
    select
        attempts.*,
        status,
        attempt = runs.attempts as is_last,
        coalesce(max(attempts.last_step) over later > coalesce(attempts.last_step, resumed_from, 0), false) as overcome,
        attempts.first_step is not null as trained,
        -- A start that made no update is placed at the step that the run had reached.
        coalesce(attempts.last_step, resumed_from, last_value(attempts.last_step ignore nulls) over so_far, 0)
            as at_step,
        case
            when ended_by = 'error' and regexp_matches(end_text, '(?i)no space left|quota exceeded|error saving')
                then 'disk'
            when ended_by = 'error'
                and regexp_matches(end_text, '(?i)does not exist|no such file|not be opened|FileNotFound')
                then 'file'
            when ended_by = 'error' and regexp_matches(end_text, '(?i)cuda|curand|cublas|cudnn|nccl') then 'gpu'
            when ended_by in ('error', 'out_of_memory', 'time_limit', 'signal', 'interrupt') then ended_by
            when ended_by is null and is_last
                -- A validation log, an event file or a JSON state alone never shows an ending.
                and (status = 'killed' or (
                    status = 'unknown' and announces_end and trained and has_progress
                    and not regexp_matches(end_path, 'tfevents|\.json$')
                ))
                then 'silence'
        end as cause
    from attempts
    inner join runs using (run_id)
    left join toolkits using (toolkit)
    left join (select distinct run_id, true as has_progress from curve_blocks) using (run_id)
    window
        so_far as (partition by run_id order by attempt),
        later as (partition by run_id order by attempt rows between 1 following and unbounded following)
),

incidents as (
    select
        run_id,
        cause,
        count(*) as times,
        list(attempt order by attempt) as attempts,
        list(distinct at_step order by at_step) as steps,
        arg_min(endings, attempt) as first,
        arg_max(endings, attempt) as latest,
        bool_or(trained) as trained
    from endings
    where cause is not null
    group by run_id, cause
),

-- A run that had diverged, had stopped improving or was of no use was probably stopped on purpose.
hopeless_runs as (
    select run_id, true as hopeless from divergences where end_step is null
    union
    select run_id, true from learning where guessing
    union
    select run_id, true from overfits
    union
    select run_id, true from useless_models
    union
    select run_id, true from plateaus where long
)

select
    incidents.*,
    case
        when cause = 'interrupt' then 'info'
        when cause in ('time_limit', 'signal') and not latest.is_last then 'info'
        when cause in ('silence', 'signal') and (not trained or hopeless) then 'info'
        -- With no planned end, the log may be a copy of one that goes on.
        when cause = 'silence' and latest.status = 'unknown' then 'info'
        when cause = 'silence' and latest.last_step < getvariable('crash.trial_share') * latest.planned_steps
            and (latest.seconds >= 3600 * getvariable('lost_time.warning_hours')) is not true then 'info'
        when cause in ('silence', 'signal', 'time_limit') then 'warning'
        when latest.is_last and not latest.overcome and latest.status != 'running' then 'critical'
        -- The user has mended these, and they say nothing of the machine.
        when cause in ('out_of_memory', 'file') and latest.status in ('finished', 'stopped_early') then 'info'
        when trained then 'warning'
        else 'info'
    end as severity,
    hopeless,
    saved_step,
    run_id in (select run_id from useless_models) as useless
from incidents
left join hopeless_runs using (run_id)
left join (select run_id, max(step) as saved_step from events where kind = 'save' group by run_id) using (run_id)
