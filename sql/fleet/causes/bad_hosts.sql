-- One row per host and kind of failure of which it has a share beyond chance, counted by attempts and again by runs,
-- so that one run in a crash loop blames no host.
-- key: host, failure
-- needs: attempt_outcomes where failure is not null and host is not null
-- columns: host varchar, failure varchar, host_attempts hugeint, host_failures hugeint, all_attempts hugeint,
-- columns: all_failures hugeint
with travelled_runs as (
    select run_id, min(host) != max(host) as travelled from attempt_outcomes group by run_id
),

-- Only a GPU error points at the machine by itself. Others may be the run's own, unless it also ran elsewhere.
visits as (
    select tested, host, run_id, count(*) as attempts, count(*) filter (failure = tested) as failures
    from attempt_outcomes
    inner join travelled_runs using (run_id)
    cross join (
        select distinct failure as tested from attempt_outcomes where failure not in ('time_limit', 'interrupt')
    )
    where host is not null and (tested = 'gpu' or (travelled and not overlapped))
    group by tested, host, run_id
),

hosts as (
    select
        tested as failure,
        host,
        sum(attempts) as host_attempts,
        sum(failures) as host_failures,
        count(*) as host_runs,
        count(*) filter (failures > 0) as failed_runs,
        sum(host_attempts) over alike as all_attempts,
        sum(host_failures) over alike as all_failures,
        sum(host_runs) over alike as all_runs,
        sum(failed_runs) over alike as all_failed_runs
    from visits
    group by tested, host
    window alike as (partition by tested)
)

select host, failure, host_attempts, host_failures, all_attempts, all_failures
from hosts
-- A host with too few runs to be blamed is no test.
where least(host_runs, all_failed_runs) >= getvariable('incidents.min_runs')
qualify
    failed_runs >= getvariable('incidents.min_runs')
    and count(*) over () * chance_of_at_least(host_failures, host_attempts, all_failures, all_attempts)
    <= getvariable('incidents.host_chance')
    and chance_of_at_least(failed_runs, host_runs, all_failed_runs, all_runs) <= 0.01
