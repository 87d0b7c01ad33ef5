-- The runs that have a line in the file $path, or every run if it is NULL.
select run_id, name
from runs
where
    $path is null
    or run_id in (
        select run_id from attempts where $path in (path, end_path)
        union select run_id from steps where path = $path
        union select run_id from validations where path = $path
    )
order by path, started_at, line
