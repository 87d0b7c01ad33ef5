-- How full are the batches? The size of an update by the settings, which counts padding, against what the log shows.
-- $run text: Only runs with this in their name or path, or with this id.
select
    name,
    attempt,
    batch_size,
    accumulation,
    devices,
    nominal_batch,
    batch_unit,
    round(if(batch_unit = 'sentences', sentences_per_update, tokens_per_update), 1) as measured_batch,
    round(100 * measured_batch / nominal_batch, 1) as percent_filled,
    round(tokens_per_update)::bigint as tokens_per_update,
    run_id
from throughput
inner join settings using (run_id, attempt)
inner join runs using (run_id)
where run_matches(runs, $run) and nominal_batch > 0 and measured_batch is not null
order by name, attempt
