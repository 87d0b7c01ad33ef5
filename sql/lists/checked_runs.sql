-- How many runs there are, and how many of them pass the command line's filters.
select count(*) as runs, count(*) filter (coalesce(toolkit = $toolkit, true) and run_matches(runs, $run)) as matching
from runs
