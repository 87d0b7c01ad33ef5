-- A run's validation scores, each metric as a curve.
with own_scores as (
    from validations where run_id = $run
)

select curve, attempt, step, superseded, value from score_curves(own_scores)
