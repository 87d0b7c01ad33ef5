-- The sum that a reader can check against the log: the last attempt's progress line of the most usual size.
select
    step, updates, steps.seconds, steps.tgt_tok_s, steps.tgt_tok_s * steps.seconds / updates as tokens_per_update, line
from steps
inner join throughput using (run_id, attempt)
semi join run_settings using (run_id, attempt)
where abs(steps.tgt_tok_s * steps.seconds / updates / throughput.tokens_per_update - 1) < 0.05
order by pause is not null, abs(steps.tgt_tok_s * steps.seconds / updates - throughput.tokens_per_update), step
limit 1
