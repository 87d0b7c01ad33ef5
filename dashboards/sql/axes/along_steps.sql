-- A run's progress lines, placed by step. In every file of this folder `along` is the position, and `slope` is how far
-- one update moves it.
select *, step::double as along, 1.0::double as slope
from steps
where run_id = $run
