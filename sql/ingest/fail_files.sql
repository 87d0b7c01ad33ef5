-- Marks the files of each run that could not be modelled.
update files set status = 'failed', reason = failure
from (select path, min(failure) as failure from pieces inner join shards using (run_id) group by path) as failed
where files.path = failed.path and failure is not null
