-- The findings that pass the command line's filters: the worst first, then by run and step.
select findings.*, runs.name, runs.toolkit
from findings
inner join runs using (run_id)
where
    severity_rank(severity) >= severity_rank($severity)
    and coalesce(list_contains($kinds, kind), true)
    and coalesce(runs.toolkit = $toolkit, true)
    and run_matches(runs, $run)
    and ($since is null or finding_id in (select finding_id from sightings where first_seen_at >= $since))
order by severity_rank(severity) desc, runs.name, step, kind, finding_id
limit $limit
