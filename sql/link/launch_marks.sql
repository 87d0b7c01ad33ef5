-- The marks by which a launch is known at the next ingest, wherever its file has moved and however it has grown:
-- its place, its first progress line, and its file's content. They are stored, so they use md5 and not DuckDB's hash.
-- key: none
select root, position, seen, md5_number_lower(mark) as mark
from (
    select root, position, located_launches.seen, unnest([
        concat_ws(' ', path, line, started_at),
        if(rows > 0, concat_ws(' ', started_at, process_name, first_step, first_loss, first_progress_at), null),
        digest || ' ' || line
    ]) as mark
    from located_launches
    inner join process_launches using (launch)
    inner join memberships using (process)
    where part is distinct from 'scores' or launch = process
)
where mark is not null
