-- The findings that $channel has not been told of, or that have got worse since, the most urgent first.
-- `backlog` marks those that were there when the channel was first used, such as all of an archive's.
with told as (
    select finding_id, max(severity_rank(severity)) as told_rank
    from alerts
    where channel = $channel
    group by finding_id
),

past_nights as (
    select min(version) as first_version, count(*) filter (status = 'ok') > 0 or exists (from told) as caught_up
    from nights
    where list_contains(channels, $channel) and files_seen > 0
)

select
    findings.*,
    runs.name,
    runs.toolkit,
    runs.status,
    told_rank is not null as worse,
    not caught_up and coalesce(first_seen_version <= first_version, true) as backlog
from findings
cross join past_nights
inner join runs using (run_id)
left join sightings using (finding_id)
left join told using (finding_id)
anti join acknowledged using (finding_id)
where severity_rank(severity) >= greatest(severity_rank($severity), told_rank + 1)
order by
    backlog, backlog and runs.status != 'running', severity_rank(severity) desc, runs.ended_at desc, runs.name, step,
    finding_id
