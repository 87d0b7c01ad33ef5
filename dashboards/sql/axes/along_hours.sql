-- A run's progress lines, placed by the hours of training behind them.
select * exclude (run_id, path, line, logged_at, loss_unit), hours as along, seconds / 3600 / nullif(updates, 0) as slope
from timeline
where run_id = $run and hours is not null
