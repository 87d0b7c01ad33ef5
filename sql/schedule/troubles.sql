-- One row per file that was just read and that the user should hear about.
-- key: path
select
    path,
    files.status,
    coalesce(files.reason, format(
        '{:,} of its lines look like progress but could not be read, the first at line {}',
        files.unread_progress_lines, files.first_unread_line
    )) as reason
from files
inner join (select path, named from sources where source >= getvariable('first_source')) using (path)
where
    files.status = 'failed' or (files.status = 'skipped' and named)
    or (files.status = 'parsed' and files.reason is not null)
    -- The last line of a log that is being written is usually half of one.
    or files.first_unread_line < files.lines
order by path
