-- One row per finding that is known to have wasted GPU-hours. An attempt's time is in parts, and of the findings that
-- could claim a part, only one does.
-- key: finding_id
-- needs: costly_findings
-- columns: finding_id varchar, lost double
with claims as (
    select
        finding_id, run_id, own.attempt, kind, severity, follows, gpus,
        case
            when ruins_run(kind, severity, best_value) then 'all'
            when kind = 'concurrent_writers' and overlapped then 'repeated'
            when kind = 'crash' and reported_at = finding.attempt then 'repeated'
            when kind = 'lost_progress' and not overlapped then 'repeated'
            when kind in ('divergence', 'overfitting', 'plateau') then 'after_best'
            when kind in ('slowdown', 'slow_host', 'slow_run') and after < before then 'slow'
        end as part,
        -- The share of the attempt that was slow.
        case kind
            when 'slowdown'
                then greatest(least(end_step, last_step) - greatest(step, first_step), 0)
                / positive(last_step - first_step)
            when 'slow_host' then (host = first_host)::integer
            when 'slow_run' then (setup = first_setup)::integer
        end as slow_share,
        case part
            when 'all' then hours
            when 'repeated' then repeated_hours + unsaved_hours
            when 'after_best' then after_best_hours
            else (hours - repeated_hours - unsaved_hours - after_best_hours) * (1 - after / before) * slow_share
        end as lost
    from costly_findings as finding
    inner join finding_causes using (finding_id)
    inner join (select run_id, best_value from runs) using (run_id)
    left join (select run_id, attempt, host as first_host, setup as first_setup from attempt_outcomes)
        using (run_id, attempt)
    inner join attempt_outcomes as own using (run_id)
)

select finding_id, sum(gpu_time(lost, gpus)) as lost
from (
    from claims
    where lost > 0
    qualify
        row_number() over (
            partition by run_id, attempt, part
            order by kind != 'concurrent_writers', follows, severity_rank(severity) desc, kind, finding_id
        ) = 1
        and (part = 'all') = bool_or(part = 'all') over (partition by run_id)
)
group by finding_id
