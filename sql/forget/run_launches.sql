-- Every launch with its run, copies included.
-- key: launch
select run_id, process_launches.launch, idle
from process_launches
inner join run_processes using (process)
