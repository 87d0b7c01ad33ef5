-- The run trained on a host where runs are slower than on the others, at the same settings.
-- severity: warning if the host is slower by a third, and that cost the run as much as a slowdown must; otherwise info.
-- needs: slow_hosts
select
    run_id,
    host as incident,
    if(
        size >= getvariable('slow_host.warning_size')
        and costly(3600 * sum(hours) * (1 - exp(-size)), 3600 * any_value(run_hours)),
        'warning', 'info'
    ) as severity,
    min(attempt) as attempt,
    'tgt_tok_s' as metric,
    exp(arg_min(speed + deficit, attempt)) as before,
    exp(arg_min(speed, attempt)) as after,
    format(
        'It trained for {} on {}, at {} tokens/s against {} elsewhere. {} were {} slower on that host.',
        duration(3600 * sum(hours)), host, figure(after), figure(before), counted(slow_hosts.runs, 'run'),
        percent(1 - exp(-size))
    ) as summary,
    'Ask the scheduler for other hosts, or check this one for older GPUs, throttling and other jobs.' as advice,
    arg_min(path, attempt) as path,
    arg_min(line, attempt) as line,
    arg_min(started_at, attempt) as logged_at
from host_speeds
inner join slow_hosts using (host)
inner join (select run_id, attempt, path, line, started_at from attempt_outcomes) using (run_id, attempt)
inner join (select run_id, hours as run_hours from runs) using (run_id)
where deficit > getvariable('slow_host.min_size') / 2
group by run_id, host, size, slow_hosts.runs
