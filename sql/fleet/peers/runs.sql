-- One row per run, under the name that it has now. A name depends on the other runs' paths.
-- key: run_id
select modelled_runs.* replace (run_index.name as name, run_index.former_ids as former_ids)
from modelled_runs
inner join run_index using (run_id)
order by run_id
