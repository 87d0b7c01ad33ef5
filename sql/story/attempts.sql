-- Each attempt with its batch, as set and as measured.
select
    attempts.* exclude (run_id),
    batch_size,
    batch_fitted,
    on_cpu,
    throughput.* exclude (run_id, attempt)
from attempts
left join settings using (run_id, attempt)
left join throughput using (run_id, attempt)
order by attempt
