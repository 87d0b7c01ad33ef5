-- One row per run, with whether it failed and its worst finding.
with troubles as (
    select
        run_id,
        count(*) filter (severity != 'info' and acknowledged.finding_id is null) as warnings,
        bool_or(ruins_run(kind, severity, best_value) or (kind = 'divergence' and severity = 'critical')) as lost,
        min(score_caveat(kind, severity, best_value)) as caveat,
        arg_min(
            {'finding_id': finding_id, 'kind': kind, 'summary': summary},
            (
                not (ruins_run(kind, severity, best_value) or (kind = 'divergence' and severity = 'critical')),
                not (kind = 'crash' and status in ('crashed', 'killed')),
                -severity_rank(severity), -coalesce(attempt, 0), kind, finding_id
            )
        ) as worst
    from findings
    inner join (select run_id, status, best_value from runs) using (run_id)
    left join acknowledged using (finding_id)
    where severity != 'info' or (kind = 'crash' and status in ('crashed', 'killed'))
    group by run_id
)

select
    run_id,  -- The run.
    status in ('crashed', 'killed') or coalesce(lost, false) as failed,  -- True if it crashed, was killed, diverged
        -- for good or left no usable model.
    coalesce(warnings, 0) as warnings,  -- How many of its warnings and criticals are not acknowledged.
    worst.kind as problem,  -- The kind of the finding that says why it failed, or else of its worst warning.
    worst.summary as why,  -- That finding's summary.
    worst.finding_id,  -- That finding.
    caveat  -- What speaks against its best score: of no use, then diverged, or too good to be true.
from runs
left join troubles using (run_id)
