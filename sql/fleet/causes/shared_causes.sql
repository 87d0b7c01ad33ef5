-- The findings that a cause outside their run explains, each by its run, kind and first attempt, with the wording of
-- the incident. Of several causes, the one with the lowest `preference` counts.
-- key: none
with host_failures as (
    select
        host,
        string_agg(format(
            '{:,} of the {:,} attempts that ended with {} ran on {}, '
            || 'which had {:,} of the {:,} attempts that could be compared.',
            host_failures, all_failures, failure_in_words(failure), host, host_attempts, all_attempts
        ), ' ' order by host_failures desc, failure) as summary
    from bad_hosts
    group by host
),

-- Hosts that differ only by a number are mostly one kind of machine.
host_kinds as (
    select
        regexp_replace(host, '\d+', '#', 'g') as host_kind,
        list(host order by host) as hosts,
        format(
            'Runs train {} slower on {} than on other hosts, at the same settings.',
            percent(1 - exp(-median(size))), name_list(hosts, most := 8)
        ) as summary
    from slow_hosts
    group by host_kind
),

outage_days as (
    select
        strftime(began_at, '%Y-%m-%d') as day,
        flatten(list(crashes)) as crashes,
        string_agg(concat(
            format(
                '{:,} of the {:,} jobs that were running failed at {}', runs, running,
                strftime(began_at, '%Y-%m-%d %H:%M')
            ),
            ', on ' || nullif(name_list(hosts), ''), ', with ',
            array_to_string(list_transform(failures, lambda failure: failure_in_words(failure)), ' or '), '.'
        ), ' ' order by began_at) as summary
    from outages
    group by day
)

select
    run_id, 'crash' as kind, reported_at as attempt, 1 as preference, 'bad_host' as cause, host as subject, summary,
    format('Keep jobs off {} (Slurm: --exclude), and have its GPUs, memory and disks tested.', host) as advice
from attempt_outcomes
semi join bad_hosts using (host, failure)
inner join host_failures using (host)
union all
select
    crash.run_id, 'crash', crash.attempt, 2, 'outage', day, summary,
    'The runs are not at fault. Ask what happened to the cluster or its storage then, and resume those that stopped.'
from (select day, summary, unnest(crashes) as crash from outage_days)
union all
select
    victim.run_id, victim.kind, victim.attempt, 3, 'harmful_setting', concat_ws(' ', setting, harm, scope),
    format(
        '{:,} of {} with {} {} {}, against {:,} of the {:,} others on the same data.',
        hits, counted(exposed, 'run'), setting, shortened(name_list(bad_values), 120),
        case harm
            when 'divergence' then 'diverged' when 'not_learning' then 'did not learn' else 'ran out of memory'
        end,
        marked - hits, total - exposed
    ),
    format('Give {} a value under which the other runs trained well.', setting)
from (select * exclude (victims), unnest(victims) as victim from harmful_settings)
union all
select
    run_id, unnest(['slow_host', 'slowdown']), attempt, 4, 'slow_host', host_kind, summary,
    'Ask the scheduler for other hosts, or check these for older GPUs, throttling and other jobs.'
from (select run_id, host, unnest(attempts) as attempt from host_speeds)
inner join (select host_kind, summary, unnest(hosts) as host from host_kinds) using (host)
