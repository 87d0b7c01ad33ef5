-- One row per run whose loss is no longer a number, or has left its best and stayed away. `step` is the onset, and
-- `end_step` is set if the loss came back in the end.
-- key: run_id
-- needs: nan_lines; runaway_losses
-- columns: run_id run_key, step bigint, end_step bigint, good_step bigint, broken_step bigint, before double,
-- columns: after double
with last_numbers as (
    select run_id, coalesce(max(step) filter (isfinite(loss)), 0) as last_finite
    from steps
    semi join nan_lines using (run_id)
    where not superseded
    group by run_id
),

nan_tails as (
    select run_id, min(step) as step, any_value(last_finite) as good_step
    from nan_lines
    inner join last_numbers using (run_id)
    where not superseded and step > last_finite
    group by run_id
)

select
    run_id,
    least(nan_tails.step, runaway_losses.step) as step,
    if(nan_tails.step is null, end_step, null) as end_step,
    least(runaway_losses.good_step, nan_tails.good_step) as good_step,
    nan_tails.step as broken_step,
    before,
    after
from nan_tails
full join runaway_losses using (run_id)
