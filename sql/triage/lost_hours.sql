-- One row per finding that is known to have wasted GPU-hours. An attempt's time is in parts, and of the findings that
-- could claim a part, only one does.
-- key: finding_id
with claims as (
    select
        finding_id, run_id, profiles.attempt, severity, follows, gpus,
        ruins_run(kind, severity, best_value) as ruins,
        case
            when ruins then 'all'
            when kind = 'concurrent_writers' and overlapped then 'repeated'
            when kind = 'crash' and finding_causes.failure = profiles.failure then 'repeated'
            when kind = 'lost_progress' and not overlapped then 'repeated'
            when kind in ('divergence', 'overfitting', 'plateau') then 'after_best'
            when kind in ('slowdown', 'slow_host', 'slow_run') and after < before then 'slow'
        end as part,
        case part
            when 'all' then hours
            when 'repeated' then repeated_hours + unsaved_hours
            when 'after_best' then after_best_hours
            when 'slow' then (hours - repeated_hours - unsaved_hours - after_best_hours) * (1 - after / before) * case kind
                when 'slowdown' then greatest(least(end_step, last_step) - greatest(step, first_step), 0)
                    / positive(last_step - first_step)
                when 'slow_host' then (host = any_value(host) filter (profiles.attempt = finding.attempt) over own)::integer
                else (setup = any_value(setup) filter (profiles.attempt = finding.attempt) over own)::integer
            end
        end as lost,
        kind != 'concurrent_writers' as yields
    from all_findings as finding
    inner join finding_causes using (finding_id)
    inner join (select run_id, best_value from runs) using (run_id)
    inner join profiles using (run_id)
    inner join (select run_id, attempt as number, host, first_step, last_step from attempts) using (run_id)
    where number = profiles.attempt and part is not null
    window own as (partition by finding_id)
)

select finding_id, sum(gpu_time(lost, gpus)) as lost
from (
    from claims
    where lost > 0
    qualify
        row_number() over (
            partition by run_id, attempt, part order by yields, follows, severity_rank(severity) desc, finding_id
        ) = 1
        and ruins = bool_or(ruins) over (partition by run_id)
)
group by finding_id
