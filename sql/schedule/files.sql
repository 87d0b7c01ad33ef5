-- One row per path. The files of a run that could not be modelled have failed.
-- key: path
with failed_files as (
    select path, min(failure) as failure
    from pieces
    inner join index_runs using (run_id)
    where failure is not null
    group by path
)

select linked_files.* replace (if(failure is null, status, 'failed') as status, coalesce(failure, reason) as reason)
from linked_files
left join failed_files using (path)
