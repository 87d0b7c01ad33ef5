-- The findings that pass the command line's filters: the worst first, then by run and step.
select findings.*, runs.name, runs.toolkit, acknowledged.finding_id is not null as acknowledged, note, occurrence_id
from findings
inner join runs using (run_id)
left join sightings using (finding_id)
left join acknowledged using (finding_id)
where
    severity_rank(severity) >= severity_rank($severity)
    and coalesce(list_contains($kinds, kind), true)
    and coalesce(runs.toolkit = $toolkit, true)
    and ($incident is null or starts_with(incident_id, $incident))
    and run_matches(runs, $run)
    and ($since is null or coalesce(news_at, first_seen_at) >= $since)
    and ($after_version is null or coalesce(news_version, first_seen_version) > $after_version)
    and not ($only_open and acknowledged.finding_id is not null)
order by severity_rank(severity) desc, runs.name, step, kind, finding_id
limit $limit
