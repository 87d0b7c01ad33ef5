-- A run that has not ended has been silent for far longer than any gap between its own lines.
-- severity: warning; info if the run was already lost, or if its last line is a save after which it may have ended.
-- needs: silences where hung_from <= getvariable('now') and getvariable('now') < hung_until
select
    run_id,
    concat(attempt, ' ', last_step) as incident,
    if(
        may_have_ended or run_id in (
            select run_id from run_findings where kind in ('divergence', 'not_learning') and severity = 'critical'
        ),
        'info', 'warning'
    ) as severity,
    attempt,
    last_step as step,
    format(
        'The log has been silent for more than {} since step {}. Its progress lines were {} apart, and up to {}.',
        duration(patience), last_step, duration(usual_gap), duration(longest_gap)
    ) as summary,
    'See whether the job is alive and its GPUs are busy (nvidia-smi). If it hangs or is gone, end it and resume.'
        as advice,
    end_path as path,
    end_line as line,
    ended_at as logged_at
from outlooks
inner join silences using (run_id)
where hung_from <= getvariable('now') and getvariable('now') < hung_until
    -- Once the run counts as killed, `crash` may warn of the same silence.
    and (run_id, attempt) not in (
        select (run_id, latest_attempt) from run_findings where kind = 'crash' and severity != 'info'
    )
