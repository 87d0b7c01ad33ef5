-- The run's options break one of the config rules. The finding describes the last attempt that breaks it.
-- severity: the rule's own; info once a later attempt has mended it.
with broken as (
    select run_id, rule, arg_max(config_problems, (attempt, key)) as problem from config_problems group by run_id, rule
),

configured as (
    select run_id, max(attempt) as last_attempt
    from settings
    where batch_size is not null or optimizer is not null
    group by run_id
)

select
    run_id,
    rule as incident,
    if(problem.attempt < last_attempt, 'info', problem.severity) as severity,
    problem.attempt,
    problem.key as metric,
    concat(problem.summary, if(problem.attempt < last_attempt, ' A later attempt mended this.', null))
        as summary,
    if(problem.attempt < last_attempt, null, problem.advice) as advice,
    coalesce(problem.path, attempts.path) as path,
    if(problem.path is null, attempts.line, problem.line) as line,
    attempts.started_at as logged_at
from broken
inner join attempts using (run_id)
left join configured using (run_id)
where attempts.attempt = problem.attempt
