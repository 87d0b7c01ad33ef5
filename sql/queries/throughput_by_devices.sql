-- How does speed scale with the number of devices and the graph group (sync_mode)? Medians over attempts, whose
-- models and machines may differ: narrow it with `run`.
-- $run text: Only runs with this in their name or path, or with this id.
select
    settings.toolkit,
    on_cpu,
    devices,
    sync_mode,
    count(distinct run_id) as runs,
    round(median(tgt_tok_s))::bigint as tgt_tok_s,
    round(median(tgt_tok_s / devices))::bigint as tgt_tok_s_per_device,
    round(median(sentences_per_second), 1) as sentences_per_second,
    round(median(tokens_per_update))::bigint as tokens_per_update
from throughput
inner join settings using (run_id, attempt)
inner join runs using (run_id)
where run_matches(runs, $run) and devices is not null and throughput.tgt_tok_s is not null
group by all
order by settings.toolkit, on_cpu, devices, sync_mode
