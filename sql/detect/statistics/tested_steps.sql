-- One row per step at which the loss is tested: where something changed, or where a curve jumps. A comparison must
-- stay between `since` and `until`, the nearest changes that could themselves have moved the loss.
-- key: run_id, step
-- needs: change_points; curve_jumps; validation_jumps
-- columns: run_id run_key
with changed_steps as (
    -- A loop that gives each launch another file changes the data all the time. If each of those changes bounded a
    -- window, there would be nothing left to compare.
    select
        run_id,
        step,
        suspects = ['data']
        and count(*) filter (suspects = ['data']) over (partition by run_id) >= getvariable('changes.routine_count')
            as routine,
        (weight = 2 and not routine) or redefines_training or redefines_validation as bounds
    from change_points
),

training_steps as (
    select run_id, step, bounds, coalesce(novel, false) as novel
    from changed_steps
    full join (select run_id, step, novel from curve_jumps where signal = 'loss') using (run_id, step)
),

places as (
    select *, true as in_training from training_steps
    union all
    select jumps.run_id, jumps.step, false, true, false
    from validation_jumps as jumps
    anti join training_steps
        on jumps.run_id = training_steps.run_id
        and training_steps.step between jumps.step and next_step - 1 and bounds is not null
)

select
    run_id,
    step,
    novel,
    in_training,
    coalesce(max(step) filter (bounds) over (own rows between unbounded preceding and 1 preceding), -1) as since,
    min(step) filter (bounds) over (own rows between 1 following and unbounded following) as until
from places
window own as (partition by run_id order by step, in_training)
qualify row_number() over (partition by run_id, step order by in_training desc) = 1
