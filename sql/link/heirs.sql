-- Each id that a run had at the last ingest, with the `root` of the run that now has its launches. If a run has been
-- split, its id stays with the part that comes first.
-- key: run_id
-- needs: (select 1 from earlier_marks union all select 1 from earlier_attempts)
-- columns: run_id varchar, root bigint, seen bigint, position bigint
with owners as (
    select mark, min(run_id) as run_id
    from (
        select mark, run_id from earlier_marks
        union all
        -- A warehouse of format 1 has no marks but the places of its attempts.
        select md5_number_lower(concat_ws(' ', path, line, started_at)), run_id
        from earlier_attempts
        where not exists (from earlier_marks)
    )
    group by mark
    having min(run_id) = max(run_id)
)

select run_id, arg_min(root, (-matches, position)) as root, min(seen) as seen, min(position) as position
from (
    select run_id, root, position, min(seen) as seen, least(count(distinct mark), 2) as matches
    from launch_marks
    inner join owners using (mark)
    group by run_id, root, position
)
group by run_id
