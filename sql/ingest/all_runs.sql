-- The runs that did not change and those just modelled, under the names that they have now.
select runs.* replace (run_index.name as name)
from (from earlier_runs anti join stale using (run_id) union all by name from modelled_runs) as runs
inner join run_index using (run_id)
order by run_id
