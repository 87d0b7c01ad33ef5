-- One row per run that has been validated since `gained_step`, the last gain in its loss or in the score that it is
-- judged by. The plateau is `long` if it holds many validations and a good share of the run.
-- key: run_id
with gains as (
    select run_id, greatest(best_step, best_loss_step) as gained_step
    from runs
    left join validation_trends using (run_id)
)

select
    run_id,
    gained_step,
    count(distinct step) as validations,
    min(step) as next_step,
    count(distinct step) >= getvariable('plateau.min_validations')
    and max(step) - gained_step >= getvariable('plateau.min_share') * max(step) as long
from validations
inner join gains using (run_id)
where step > gained_step and not superseded
group by run_id, gained_step
