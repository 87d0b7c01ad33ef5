-- The files that are still there and could not be read, or only in part.
select path, status, coalesce(reason, counted(unread_progress_lines, 'progress line') || ' could not be read') as reason
from files
where present and (status = 'failed' or (status = 'parsed' and (unread_progress_lines > 0 or reason is not null)))
order by status, path
