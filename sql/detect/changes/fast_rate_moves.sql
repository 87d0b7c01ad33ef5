-- One row per progress line at which the learning rate moves faster than the step count grows, which warm-up and
-- inverse-root decay never do. Of several such lines in a row, only the first has one.
-- key: run_id, point
-- needs: curve_points where lr != previous_lr
-- columns: run_id run_key
select run_id, point, attempt, step, previous_step, lr, previous_lr
from curve_points
left join (select run_id, rate_resolution from runs inner join toolkits using (toolkit)) using (run_id)
where
    abs(lr - previous_lr) > least(lr, previous_lr) * getvariable('changes.min_rate_size')
    and abs(ln(positive(lr / previous_lr))) > ln(positive(step / previous_step)) + getvariable('changes.min_rate_size')
    -- A rate with fixed decimals moves by its last place through rounding alone.
    and (abs(abs(lr - previous_lr) / rate_resolution - 1) < 1e-7) is not true
qualify lag(point) over (partition by run_id, attempt order by point) is distinct from point - 1
