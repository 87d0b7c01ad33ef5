-- One row per run that has been validated since `gained_step`, the last gain in its loss or in the score that it is
-- judged by. The plateau is `long` if it holds many validations and a good share of the run. A short one has a row only
-- if early stopping ended it.
-- key: run_id
-- needs: validations
-- columns: run_id run_key, gained_step bigint, validations bigint, next_step bigint, long boolean
with gains as (
    select run_id, status, greatest(best_step, best_loss_step) as gained_step
    from runs
    left join validation_trends using (run_id)
),

later_steps as (
    select distinct run_id, status, gained_step, step
    from validations
    inner join gains using (run_id)
    where step > gained_step and not superseded
)

select
    run_id,
    gained_step,
    count(*) as validations,
    min(step) as next_step,
    count(*) >= getvariable('plateau.min_validations')
    and max(step) - gained_step >= getvariable('plateau.min_share') * max(step) as long
from later_steps
group by run_id, status, gained_step
having long or status = 'stopped_early'
