-- One row per break in the learning rate's schedule. `shown_at` is the step of the first line with the new rate.
-- key: run_id, attempt, step
-- needs: fast_rate_moves
-- columns: run_id run_key, attempt integer, step bigint, shown_at bigint, what varchar, key varchar, before varchar,
-- columns: after varchar
select
    own.run_id,
    own.attempt,
    coalesce(restarts.step, own.previous_step) as step,
    own.step as shown_at,
    'learning_rate' as what,
    'lr' as key,
    format('{:.3g}', own.previous_lr) as before,
    format('{:.3g}', own.lr) as after
from fast_rate_moves as own
left join (from curve_points semi join fast_rate_moves using (run_id)) as earlier
    on own.run_id = earlier.run_id and own.attempt = earlier.attempt and own.point = earlier.point + 1
left join restarts on own.run_id = restarts.run_id and own.attempt = restarts.attempt
    and restarts.step >= own.previous_step
-- A linear or cosine schedule nears 0 by steps that are no larger than those before, though they are large shares.
where (
    (own.previous_lr - own.lr) / (own.step - own.previous_step)
    / positive((earlier.previous_lr - earlier.lr) / (earlier.step - earlier.previous_step))
    between 0 and 1 + getvariable('changes.min_rate_size')
) is not true
