-- The run is far slower than the other runs of its recipe on the same number of devices, and no slow host explains it.
-- severity: warning.
-- needs: host_speeds group by setup having count(*) >= getvariable('slow_run.min_runs')
with speeds as (
    select run_id, setup, min(attempt) as attempt, sum(hours * speed) / sum(hours) as speed, sum(hours) as hours
    from host_speeds
    anti join slow_hosts using (host)
    anti join (from run_findings where kind = 'slowdown' and severity != 'info') using (run_id)
    group by run_id, setup
),

setups as (
    select setup, count(*) as peers, median(speed) as usual, 1.4826 * mad(speed) as scatter from speeds group by setup
)

select
    run_id,
    '' as incident,
    attempt,
    'tgt_tok_s' as metric,
    exp(usual) as before,
    exp(speed) as after,
    format(
        'It trains {} slower than its recipe: {} tokens/s, against a median of {} over {:,} runs. That cost {}.',
        percent(1 - after / before), figure(after), figure(before), peers, duration(3600 * hours * (1 - after / before))
    ) as summary,
    'Check for an older or shared GPU, a slow disk and very short sentences. `losswatch diff` compares it with a peer.'
        as advice,
    path,
    line,
    started_at as logged_at
from speeds
inner join setups using (setup)
inner join (select run_id, attempt, path, line, started_at from attempt_outcomes) using (run_id, attempt)
where
    peers >= getvariable('slow_run.min_runs')
    and usual - speed >= greatest(getvariable('slow_run.min_size'), getvariable('slow_run.min_z') * scatter)
    and hours * (1 - exp(speed - usual)) >= getvariable('slow_run.min_hours')
qualify row_number() over (partition by run_id order by hours desc, attempt) = 1
