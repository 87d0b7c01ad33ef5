-- The rows of `changes`, which is the ready-made query batch_changes, as points of a chart. Findings come first.
select
    * replace (
        replace(finding, '_', ' ') as finding, replace(likely_cause, '_', ' ') as likely_cause, step::double as step
    ),
    positive(coalesce(tokens_after / nullif(tokens_before, 0), nominal_after / nullif(nominal_before, 0))) as factor,
    finite(if($validation, valid_loss_percent, loss_percent)) as percent,
    if(finding is null, 'Nothing stood out', 'Loss finding') as outcome,
    concat('run?run=', run_id, '&finding=' || finding_id) as link
from changes
where contains(lower(concat_ws(chr(10), name, path)), lower($folder))
order by finding is null, abs(percent) desc nulls last, name, step
