-- The files just read that the user should hear about.
select path, files.status, coalesce(files.reason, format(
    '{:,} of its lines look like progress but could not be read, the first at line {}',
    files.unread_progress_lines, files.first_unread_line
))
from files inner join new_sources using (path)
where files.status = 'failed' or (files.status = 'skipped' and named) or files.unread_progress_lines > 0
order by path
