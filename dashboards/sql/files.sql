-- The files whose path holds $search, each with what became of it and why.
select
    case
        when not present then 'Gone'
        when status = 'failed' then 'Failed'
        when status = 'skipped' then 'Skipped'
        when unread_progress_lines > 0 or reason is not null then 'Partly read'
        else 'Read'
    end as "Outcome",
    path as "File",
    coalesce(
        reason,
        if(unread_progress_lines > 0, format(
            '{} could not be read, the first at line {}',
            counted(unread_progress_lines, 'progress line'), first_unread_line
        ), null),
        if(present, null, 'it is no longer at its source; its runs stay')
    ) as "Reason",
    concat_ws(' ', toolkit, kind) as "Kind",
    lines as "Lines",
    modified_at as "Modified (UTC)"
from files
where contains(lower(path), lower($search))
order by list_position(['Failed', 'Partly read', 'Skipped', 'Gone', 'Read'], "Outcome"), path
