-- One page of the findings that pass the filters. A filter that is NULL or empty passes everything.
-- New ones come first and then the worst, but no `info` comes before a warning.
with matching_findings as (
    select
        findings.*, runs.name, runs.toolkit, runs.path as run_path, acknowledged.note, news, occurrence_id,
        coalesce(news_at, first_seen_at) as seen_at,
        acknowledged.finding_id is not null as acknowledged,
        coalesce(seen_at >= $new_since and coalesce(news_version, first_seen_version) > 1, false) as new
    from findings
    inner join runs using (run_id)
    left join sightings using (finding_id)
    left join acknowledged using (finding_id)
    where
        ($run is null or run_id = $run)
        and ($incident is null or incident_id = $incident)
        and (len($severities::varchar[]) = 0 or list_contains($severities, severity))
        and (len($kinds::varchar[]) = 0 or list_contains($kinds, kind))
        and (len($toolkits::varchar[]) = 0 or list_contains($toolkits, toolkit))
        and contains(lower(concat_ws(chr(10), runs.name, runs.path, findings.path)), lower($folder))
        and ($found_since is null or seen_at >= $found_since)
        and ($logged_since is null or coalesce(logged_at, runs.ended_at) >= $logged_since)
        and ($acknowledged is null or (acknowledged.finding_id is not null) = $acknowledged)
)

select *, count(*) over () as total
from matching_findings
order by
    severity = 'info', new desc, severity_rank(severity) desc, seen_at::date desc,
    logged_at desc nulls last, name, step, finding_id
limit $limit offset $offset
