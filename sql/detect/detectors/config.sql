-- The run's options break one of the config rules. The finding describes the last attempt that breaks it.
-- severity: the rule's own; info once a later attempt has mended it.
-- needs: config_problems
with configured_attempts as (
    select
        run_id,
        attempt,
        lag(attempt) over (partition by run_id order by attempt) as previous,
        max(attempt) over (partition by run_id) as last_attempt
    from settings
    where batch_size is not null or optimizer is not null
),

-- A rule that the attempt before also broke is no new occurrence. Attempts with no known config are passed over.
breaches as (
    select
        run_id,
        rule,
        attempt,
        arg_max(config_problems, (severity_rank(severity), key)) as problem,
        count(*) - 1 as other_options,
        lag(attempt) over (partition by run_id, rule order by attempt) as last_broken
    from config_problems
    group by run_id, rule, attempt
),

last_problems as (
    select
        run_id,
        rule,
        arg_max(problem, attempt) as problem,
        arg_max(other_options, attempt) as other_options,
        list(attempt) filter (last_broken is null or last_broken < previous) as series_starts
    from breaches
    left join configured_attempts using (run_id, attempt)
    group by run_id, rule
)

select
    run_id,
    rule as incident,
    if(problem.attempt < last_attempt, 'info', problem.severity) as severity,
    problem.attempt,
    list_max(series_starts) as latest_attempt,
    len(series_starts) as occurrences,
    problem.key as metric,
    concat(
        problem.summary,
        if(other_options > 0, format(' `losswatch check` lists {} more of this kind.', other_options), null),
        if(problem.attempt < last_attempt, ' A later attempt mended this.', null)
    ) as summary,
    if(problem.attempt < last_attempt, null, problem.advice) as advice,
    coalesce(problem.path, attempts.path) as path,
    if(problem.path is null, attempts.line, problem.line) as line,
    attempts.started_at as logged_at
from last_problems
inner join attempts using (run_id)
left join (select distinct run_id, last_attempt from configured_attempts) using (run_id)
where attempts.attempt = problem.attempt
