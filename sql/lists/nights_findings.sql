-- The findings of a night: those that are news since the last night that left a report, which are `new`, and the
-- older warnings of runs that are still training or have written to their log since.
with last_night as (
    select max(version) as version, max(started_at) as started_at from nights where report is not null
)

select
    findings.*,
    runs.name,
    runs.toolkit,
    runs.status,
    news,
    coalesce(news_version > (select version from last_night), true) as new
from findings
inner join runs using (run_id)
left join sightings using (finding_id)
left join files on findings.path = files.path
anti join acknowledged using (finding_id)
where new or (
    severity != 'info' and (runs.status = 'running' or files.modified_at >= (select started_at from last_night))
)
order by new desc, severity_rank(severity) desc, runs.name, step, kind, finding_id
