-- One row per validation after which the loss moves far more than after the three before it and the two that follow.
-- key: run_id, step
-- needs: validation_points where point >= 3 and abs(next_move) >= getvariable('loss_shift.min_unprompted_size')
-- columns: run_id run_key, step bigint, next_step bigint
with large_moves as (
    select run_id, max(point) as last_point
    from validation_points
    where point >= 3 and abs(next_move) >= getvariable('loss_shift.min_unprompted_size')
    group by run_id
)

select run_id, step, next_step
from validation_points
inner join large_moves using (run_id)
where point <= last_point + 2
window around as (partition by run_id order by step rows between 3 preceding and 2 following exclude current row)
qualify
    abs(next_move) >= getvariable('loss_shift.min_unprompted_size')
    and abs(next_move) >= getvariable('curves.screen_ratio') * max(abs(next_move)) over around
    and count(next_move) over around = 5
