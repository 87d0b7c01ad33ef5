-- The runs that pass the command line's filters. Among $statuses, `failed` stands for the column of that name.
select runs.*, warnings, failed, problem, why
from runs
inner join run_health using (run_id)
where
    coalesce(list_contains($statuses, status) or (failed and list_contains($statuses, 'failed')), $statuses is null)
    and coalesce(toolkit = $toolkit, true)
    and run_matches(runs, $run)
order by regexp_replace(name, '#\d+$', ''), started_at, line
limit $limit
