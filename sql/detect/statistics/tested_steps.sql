-- One row per step at which the loss is tested: where something changed, or where a curve jumps. A comparison must
-- stay between `since` and `until`, the nearest changes that could themselves have moved the loss.
-- materialized: view
with validation_moves as (
    select run_id, step, lead(log_loss) over own - log_loss as move, lead(step) over own as next_step
    from validation_points
    window own as (partition by run_id order by point)
),

validation_jumps as (
    select run_id, step, next_step
    from validation_moves
    window around as (partition by run_id order by step rows between 3 preceding and 2 following exclude current row)
    qualify
        abs(move) >= getvariable('loss_shift.min_unprompted_size')
        and abs(move) >= getvariable('curves.screen_ratio') * max(abs(move)) over around
        and count(move) over around = 5
),

-- A loop that gives each launch another file changes the data all the time, which would leave nothing to compare.
known as (
    select
        run_id,
        step,
        suspects = ['data'] and count(*) filter (suspects = ['data']) over (partition by run_id) >= 8 as routine,
        (weight = 2 and not routine) or redefines_training or redefines_validation as bounds
    from change_points
),

marked as (
    select run_id, step, bounds, coalesce(novel, false) as novel
    from known
    full join (select run_id, step, novel from curve_jumps where signal = 'loss') using (run_id, step)
),

places as (
    select *, true as in_training from marked
    union all
    select jumps.run_id, jumps.step, false, true, false
    from validation_jumps as jumps
    anti join marked
        on jumps.run_id = marked.run_id and marked.step between jumps.step and next_step - 1 and bounds is not null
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
