-- The runs that pass the command line's filters, each with how many findings need attention.
select runs.*, coalesce(warnings, 0) as warnings
from runs
left join (select run_id, count(*) as warnings from findings where severity != 'info' group by run_id) using (run_id)
where
    coalesce(list_contains($statuses, status), true)
    and coalesce(toolkit = $toolkit, true)
    and run_matches(runs, $run)
order by regexp_replace(name, '#\d+$', ''), started_at, line
limit $limit
