-- One row per run and validation metric that may be broken: it ends at 0 or NaN, never moves, or scores translations 0.
-- key: run_id, metric
-- needs: validations
-- columns: run_id run_key
select
    run_id,
    metric,
    arg_max_null(finite(value), step) as latest,
    max(step) as last_step,
    count(*) >= getvariable('broken_validation.min_validations')
    and (coalesce(latest, 0) = 0 or min(value) = max(value)) as may_be_stuck,
    is_translation_score(metric) and bool_or(value = 0) as has_zero
from validations
where not superseded
group by run_id, metric
-- The length of the output is no score, and is constant where every output is cut at its limit.
having (may_be_stuck or has_zero) and not suffix(metric, 'gen_len')
