-- The runs that $text stands for: by name, id or path, or else by the start of a name or id, or else by part of a name.
-- Failing those, it may be the id of a finding or of an incident, as the commands print it.
select
    run_id, name, path, closeness = 1 as exact, closeness <= 2 as whole,
    starts_with(path || '/', $path || '/') as at_path
from (
    select
        *,
        case
            when $text in (name, run_id) or list_contains(former_ids, $text) then 1
            when starts_with(name, $text || '#') or $path in (path, folder_of(path)) then 2
            when starts_with(name, $text) then 3
            when starts_with(run_id, $text) then 4
            when contains(lower(name), lower($text)) then 5
            when length($text) >= 8 and run_id in (
                select run_id from findings where starts_with(finding_id, $text) or starts_with(incident_id, $text)
            ) then 6
        end as closeness
    from runs
)
qualify closeness = min(closeness) over ()
order by regexp_replace(name, '#\d+$', ''), started_at, line
