-- A run's validation scores, each metric as a curve.
select 'validation ' || metric as curve, attempt, step, superseded, value
from validations
where run_id = $run and value is not null
