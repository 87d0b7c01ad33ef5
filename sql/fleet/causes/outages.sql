-- One row per burst of failures that ended a large share of the attempts then running, in several runs.
-- key: began_at
-- needs: attempt_outcomes where failure in ('gpu', 'disk', 'file', 'error', 'signal')
-- columns: began_at timestamp, runs bigint, hosts varchar[], failures varchar[],
-- columns: crashes struct(run_id varchar, attempt integer)[], running hugeint
with failures as (
    select
        *,
        coalesce(
            seconds_between(lag(ended_at) over (order by ended_at, run_id, attempt), ended_at)
            > 60 * getvariable('incidents.outage_minutes'), true
        ) as opens_burst
    from attempt_outcomes
    where
        failure in ('gpu', 'disk', 'file', 'error', 'signal', 'silence')
        and trained and not overlapped and ended_at is not null
),

bursts as (
    select
        min(ended_at) as began_at,
        count(distinct run_id) as runs,
        list_sort(list_distinct(list(host))) as hosts,
        list_sort(list_distinct(list(failure))) as failures,
        list({'run_id': run_id, 'attempt': reported_at}) as crashes
    from (select *, sum(opens_burst::integer) over (order by ended_at, run_id, attempt) as burst from failures)
    group by burst
    having
        runs >= getvariable('incidents.min_runs')
        and seconds_between(min(ended_at), max(ended_at)) <= 3 * 60 * getvariable('incidents.outage_minutes')
        -- Logs that only break off may have been copied while they grew, and jobs that began together may have met
        -- one time limit or one bug.
        and bool_or(failure != 'silence')
        and (
            seconds_between(min(started_at), max(started_at)) > 60 * getvariable('incidents.outage_minutes')
            or bool_and(failure in ('gpu', 'disk', 'file'))
        )
),

running_counts as (
    select moment, sum(sum(change)) over (order by moment) as running
    from (
        select unnest([started_at, ended_at]) as moment, unnest([1, -1]) as change
        from attempt_outcomes
        where started_at <= ended_at
    )
    group by moment
)

select bursts.*, greatest(running_counts.running, runs) as running
from bursts
asof join running_counts on began_at > moment
where runs >= getvariable('incidents.outage_share') * running_counts.running
