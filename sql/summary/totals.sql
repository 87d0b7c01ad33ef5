-- One row on all the runs.
select
    count(*) as runs,
    coalesce(sum(attempts), 0)::bigint as attempts,
    count(*) filter (failed) as failed,
    min(name, 3) filter (failed) as first_failed,
    count(distinct task) as tasks,
    count(distinct recipe) as recipes,
    list_sort(list_distinct(list(toolkit))) as toolkits,
    histogram(status) as statuses,
    min(started_at) as first_at,
    max(ended_at) as last_at,
    round(coalesce(sum(columns('_hours$')), 0), 3)
from runs
inner join run_health using (run_id)
left join costs using (run_id)
