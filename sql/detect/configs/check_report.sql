-- What `losswatch check` prints: for each config a row for its effective batch, then one per problem, worst first.
-- key: none
with remarks as (
    select run_id, attempt, rule, severity, key, value, summary, advice, path, line, fatal, edits
    from config_problems
    union all by name
    select
        run_id, attempt, 'effective_batch' as rule, key, value,
        coalesce(arithmetic, 'Not known from this config.') as summary, path, line
    from effective_batches
    left join config using (run_id, attempt, key)
)

select
    run_id as config, toolkit, rule, severity, key, value, summary, advice, path, line,
    batch_size, batch_unit, accumulation, devices, nominal_batch, fatal, edits
from remarks
join settings using (run_id, attempt)
order by config, severity_rank(severity) desc nulls first, line, rule, key
