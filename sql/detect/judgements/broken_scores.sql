-- One row per run and validation metric whose values cannot be right, since the model had clearly learned. At its
-- `steps` it was 0, or stuck at one value or at NaN. The latter has lasted `in_a_row` validations from `stuck_step`.
-- key: run_id, metric
-- needs: stuck_scores; zero_scores
-- columns: run_id run_key
select
    run_id,
    metric,
    if(stuck.run_id is null, dips.value, stuck.value) as value,
    list_sort(list_distinct(coalesce(stuck.steps, []) || coalesce(dips.steps, []))) as steps,
    list_max(coalesce(stuck.steps, dips.steps)) = last_step as lasts,
    len(stuck.steps) as in_a_row,
    stuck.steps[1] as stuck_step
from stuck_scores as stuck
full join zero_scores as dips using (run_id, metric)
inner join suspect_metrics using (run_id, metric)
anti join divergences using (run_id)
