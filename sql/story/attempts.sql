-- Each attempt with its batch, as set and as measured.
select
    -- Marian does not always name the step that it resumes from.
    attempts.* exclude (run_id) replace (coalesce(resumed_from, restarted_at) as resumed_from),
    batch_size,
    batch_fitted,
    on_cpu,
    throughput.* exclude (run_id, attempt),
    saves_at_every_line
from attempts
left join settings using (run_id, attempt)
left join throughput using (run_id, attempt)
left join (
    select run_id, attempt, not bool_or(coalesce(pause, 'epoch') = 'epoch') as saves_at_every_line
    from steps
    group by run_id, attempt
) using (run_id, attempt)
left join (select run_id, attempt, nullif(step, 0) as restarted_at from changes where what = 'restart')
    using (run_id, attempt)
order by attempt
