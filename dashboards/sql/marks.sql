-- What is marked on a run's charts: each occurrence of a finding, changes, restarts and the best checkpoint.
with occurrences as (
    select *, unnest(list_distinct(list_concat([step], steps))) as occurrence from findings where run_id = $run
),

starts as (
    select attempt, coalesce(resumed_from, first_step) as step, resumed_from from attempts where run_id = $run
),

-- A later occurrence lies in the last attempt that began by then.
placed_findings as (
    select
        occurrences.*,
        if(occurrence = step, attempt, greatest(attempt, (
            select max(starts.attempt) from starts where starts.step <= occurrence
        ))) as in_attempt
    from occurrences
    where kind != 'config'
)

select
    'Findings' as lane, severity as look, finding_id, coalesce(in_attempt, 1) as attempt, occurrence as step,
    summary as label
from placed_findings
union all
select
    'Findings', 'end', finding_id,
    coalesce(greatest(attempt, (select max(starts.attempt) from starts where starts.step < end_step)), 1),
    end_step, summary
from findings
where run_id = $run and end_step > step
union all
select
    'Changes', 'change', null, attempt, step,
    left(
        string_agg(
            concat(key, ': ', coalesce(before, 'unset'), ' → ', coalesce(after, 'unset')), '; ' order by origin, key
        ),
        400
    )
from changes
where run_id = $run and what is distinct from 'restart' and what is distinct from 'epoch'
group by attempt, step
union all
select 'Restarts', 'restart', null, attempt, step, concat('Attempt ', attempt, ', resumed from step ' || resumed_from)
from starts
where attempt > 1
union all
select
    'Best checkpoint', 'best', null,
    coalesce((select max(attempt) from starts where starts.step < best_step), 1), best_step,
    format('Best {}: {:.4g}', best_metric, best_value)
from runs
where run_id = $run and best_step is not null
