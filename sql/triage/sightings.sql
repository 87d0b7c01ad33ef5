-- Every finding, with the ingest that first found it and the latest in which it was news. The `earlier_` tables are
-- those of the version before this one.
-- key: finding_id
with comparisons as (
    select
        finding.*,
        former_id,
        first_seen_at,
        first_seen_version,
        sighting,
        (run.attempts, run.last_step, run.ended_at, run.status) as run_state,
        -- A new threshold or release can change a finding, but nothing happens again in a log that has not changed.
        run_state is distinct from (
            earlier_run.attempts, earlier_run.last_step, earlier_run.ended_at, earlier_run.status
        ) as run_moved,
        severity_rank(finding.severity) > severity_rank(earlier.severity) as worse,
        -- Format 1 kept no count and no latest attempt. Its findings cover their steps and the attempts that had ended.
        (late is null and coalesce(
            finding.occurrences > earlier.occurrences,
            least(finding.occurrences, len(finding.steps)) > len(earlier.steps)
        ))
        or finding.latest_attempt - coalesce(late, 0) > coalesce(
            earlier.latest_attempt,
            greatest(earlier.attempt, earlier_run.attempts - (earlier_run.status in ('running', 'unknown'))::integer)
        )
        -- It now begins where the run had not yet been, and does not just follow the end of the log.
        or (len(finding.steps) = 1 and earlier.step < earlier_run.last_step and finding.step > earlier_run.last_step)
            as repeated,
        -- These are only `info` while their run stands still, which does not mend them.
        finding.kind in ('plateau', 'overhead') and earlier_run.status != 'running' as was_paused
    from all_findings as finding
    left join successors using (finding_id)
    left join earlier_sightings as sighting on coalesce(former_id, finding.finding_id) = sighting.finding_id
    left join earlier_findings as earlier on coalesce(former_id, finding.finding_id) = earlier.finding_id
    left join runs as run on finding.run_id = run.run_id
    left join earlier_runs as earlier_run on earlier.run_id = earlier_run.run_id
    left join late_attempts on finding.run_id = late_attempts.run_id
),

verdicts as (
    select
        *,
        case
            when first_seen_version is null then 'found'
            when run_moved and repeated and former_id is null then 'again'
            when worse then 'worse'
        end as latest_news,
        -- An id made from the finding's own place is the same if the finding vanishes and is found there once more.
        case
            when latest_news in ('found', 'again')
                then md5((latest_attempt, steps, occurrences, if(step is null, run_state, null))::varchar)[:16]
            when worse and run_moved and not was_paused then md5(run_state::varchar)[:16]
            else sighting.occurrence_id
        end as occurrence_id
    from comparisons
)

select
    finding_id,
    coalesce(first_seen_at, getvariable('now')) as first_seen_at,
    coalesce(first_seen_version, getvariable('version')) as first_seen_version,
    coalesce(latest_news, sighting.news, 'found') as news,
    if(latest_news is null, coalesce(sighting.news_at, first_seen_at), getvariable('now')) as news_at,
    if(latest_news is null, coalesce(sighting.news_version, first_seen_version), getvariable('version'))
        as news_version,
    occurrence_id,
    list_distinct(coalesce(sighting.former_ids, []) || [former_id]) as former_ids,
    if(latest_news is null, sighting.backlog is true, run_id in (select run_id from archived_runs)) as backlog
from verdicts
