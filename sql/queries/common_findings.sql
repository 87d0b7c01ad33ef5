-- What goes wrong most often? Findings by kind, severity and likely cause.
-- $run text: Only runs with this in their name or path, or with this id.
select kind, severity, likely_cause, count(distinct run_id) as runs, count(*) as findings, min(name) as example_run
from findings
inner join runs using (run_id)
where run_matches(runs, $run)
group by kind, severity, likely_cause
order by severity_rank(severity) desc, runs desc, kind, likely_cause
