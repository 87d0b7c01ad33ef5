-- What is marked on a run's charts: each occurrence of a finding, changes, restarts and the best checkpoint.
-- $step, if given, gets a mark of its own.
with occurrences as (
    select *, unnest(list_distinct(list_concat([step], steps))) as occurrence from findings where run_id = $run
),

-- A start that failed has no step, and lies where the run stood then.
starts as (
    select
        attempt,
        resumed_from,
        first_step is null as failed,
        coalesce(
            resumed_from, first_step,
            last_value(if(failed, null, last_step) ignore nulls) over (order by attempt),
            min(coalesce(resumed_from, first_step)) over ()
        ) as step
    from attempts
    where run_id = $run
),

-- A later occurrence lies in the last attempt that began by then.
placed_findings as (
    select
        occurrences.* replace (if(occurrence = 0, coalesce(
            (select step from starts where failed and starts.attempt = occurrences.attempt),
            (select min(step) from starts), 0
        ), occurrence) as occurrence),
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
select 'Linked step', 'linked', null, coalesce(max(attempt), 1), $step::bigint, format('Step {:,}', $step::bigint)
from starts
where step <= $step
having $step is not null
union all
select
    'Best checkpoint', 'best', null,
    coalesce((select max(attempt) from starts where starts.step < best_step), 1), best_step,
    format('Best {}: {:.4g}', best_metric, best_value)
from runs
where run_id = $run and best_step is not null
