-- The findings whose present occurrence $channel has not been told of, or that have got worse since, the most urgent
-- first. `backlog` marks those that were there when the channel was first used, such as all of an archive's, and those
-- that were found in the unchanged logs of ended runs.
-- $watched_version is the version after the first pass of a watch, and NULL for a night.
with known_ids as (
    select finding_id, sightings as sighting, unnest([finding_id] || coalesce(former_ids, [])) as known_as
    from findings
    left join sightings using (finding_id)
),

told_findings as (
    select
        known_ids.finding_id,
        max(severity_rank(severity)) as worst_rank,
        max(severity_rank(severity)) filter (is_current(alerts.occurrence_id, sent_at, sighting)) as current_rank,
        count(*) filter (sent_at > $now - interval 1 hour) as times_this_hour
    from alerts
    inner join known_ids on alerts.finding_id = known_as
    where channel = $channel
    group by known_ids.finding_id
),

-- A validation log or an event file can be ahead of its training log, and a restart may not yet have said what it
-- resumes. Each stands as a run with no training loss until the log beside or above it catches up.
fragments as (
    select fragment.run_id
    from (
        select run_id, folder_of(path) as home, unnest([home, folder_of(home), folder_of(folder_of(home))]) as folder
        from runs
        where status = 'running' and last_loss is null
    ) as fragment
    inner join runs as whole on fragment.folder = folder_of(whole.path) and fragment.run_id != whole.run_id
    -- A folder may hold nothing but validation logs.
    where whole.last_loss is not null or whole.first_step is null
),

past_nights as (
    select
        least(min(version), $watched_version) as first_version,
        count(*) filter (status = 'ok') > 0 or exists (from alerts where channel = $channel) as caught_up
    from nights
    where list_contains(channels, $channel) and files_seen > 0
)

select
    findings.*,
    runs.name,
    runs.toolkit,
    runs.status,
    occurrence_id,
    coalesce(severity_rank(severity) > worst_rank, false) as worse,
    coalesce(news = 'again' or severity_rank(severity) <= worst_rank, false) as again,
    in_archive is true
    or (not caught_up and coalesce(coalesce(news_version, first_seen_version) <= first_version, true)) as backlog,
    incident
from findings
cross join past_nights
inner join runs using (run_id)
left join (select * rename (backlog as in_archive) from sightings) using (finding_id)
left join told_findings using (finding_id)
left join (
    select
        incident_id,
        rank,
        {
            'incident_id': incident_id, 'kind': kind, 'severity': severity, 'summary': summary, 'advice': advice,
            'runs': runs, 'running_runs': running_runs, 'gpu_hours_lost': gpu_hours_lost
        } as incident
    from incidents
) using (incident_id)
anti join acknowledged using (finding_id)
where
    severity_rank(severity) >= greatest(severity_rank($severity), current_rank + 1)
    and (len($kinds::varchar[]) = 0 or list_contains($kinds, kind))
    and (severity = 'critical' or run_id not in (select run_id from fragments))
    -- A watch tells of a crash loop three times an hour at most.
    and ($watched_version is null or coalesce(times_this_hour, 0) < 3 or worse)
order by
    backlog, rank, backlog and runs.status != 'running', severity_rank(severity) desc, runs.ended_at desc, runs.name,
    step, finding_id
