-- One row for each of $runs, in their order: how far it got, its speed in its last attempt that trained, and its hours.
select
    runs.name,
    runs.toolkit,
    status,
    last_step,
    best_metric,
    best_value,
    best_step,
    problem,
    tgt_vocab_size,
    throughput.* exclude (run_id, attempt),
    wall_time.* exclude (run_id)
from runs
inner join wall_time using (run_id)
inner join run_health using (run_id)
left join run_settings using (run_id)
left join throughput using (run_id, attempt)
where runs.run_id in (select unnest($runs))
order by list_position($runs, runs.run_id)
