-- The forecasts of those of $runs that are running, each at the step where its run should end. That of the metric that
-- the run is judged by comes first.
select
    run_id, metric, value, low, high, best_so_far, hours_left, ends_at, basis, peers, end_step,
    'validation ' || metric as curve, attempts as attempt, end_step as step
from forecasts
inner join runs using (run_id)
where list_contains($runs::varchar[], run_id) and status = 'running'
order by metric is distinct from best_metric
