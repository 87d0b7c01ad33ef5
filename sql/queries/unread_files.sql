-- Is anything missing from the tables? Files that failed, were skipped, or have progress lines that could not be read.
select path, status, unread_progress_lines, first_unread_line, reason
from files
where status != 'parsed' or unread_progress_lines > 0 or reason is not null
order by list_position(['failed', 'parsed', 'skipped'], status), path
