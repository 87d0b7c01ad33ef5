-- One row on the whole warehouse: what is open, what can be filtered by, and how ingestion went.
select
    (select count(*) from runs) as runs,
    (select count(*) from runs where status = 'running') as running,
    (select coalesce(list(distinct toolkit order by toolkit) filter (toolkit is not null), []) from runs) as toolkits,
    (select coalesce(list(distinct kind order by kind), []) from findings) as kinds,
    (select count(*) from files where status = 'failed' and present) as failed_files,
    (
        select count(*) from files
        where status = 'parsed' and present and (unread_progress_lines > 0 or reason is not null)
    ) as partly_read_files,
    (select arg_max(nights, started_at) from nights) as last_night,
    count(*) filter (severity = 'critical') as critical,
    count(*) filter (severity = 'warning') as warning,
    count(*) filter (severity = 'info') as info
from findings
anti join acknowledged using (finding_id)
