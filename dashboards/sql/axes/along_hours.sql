-- A run's progress lines, placed by the hours of training behind them.
select *, hours as along, seconds / 3600 / nullif(updates, 0) as slope
from timeline
where run_id = $run and hours is not null
