-- The sections of raw rows that make up the runs being modelled.
-- key: source, section, process
select
    * exclude (sections) replace (run_id::modelled_run as run_id, path::modelled_path as path),
    unnest(sections) as section
from pieces
inner join (
    select process, coalesce(resumed_from, if(continues, null, 0)) as start_step from linked_attempts
) using (process)
