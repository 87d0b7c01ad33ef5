-- The rows of `changes`, which is the ready-made query batch_changes, as points of a chart. Findings come first.
-- $validation chooses the loss. NULL takes the one that the finding is about, and otherwise training loss.
select
    name,
    concat('run?run=', run_id, '&finding=' || finding_id, '&step=' || step) as link,
    step::double as step,
    coalesce(upper(outcome[1]) || outcome[2:], 'Nothing stood out') as outcome,
    if(coalesce($validation, metric = 'validation_loss'), 'validation', 'training') as loss,
    if(loss = 'validation', valid_loss_before, loss_before) as before,
    if(loss = 'validation', valid_loss_after, loss_after) as after,
    finite(if(loss = 'validation', valid_loss_percent, loss_percent)) as percent,
    tokens_before,
    tokens_after,
    replace(finding, '_', ' ') as finding,
    replace(likely_cause, '_', ' ') as likely_cause,
    change,
    positive(coalesce(tokens_after / nullif(tokens_before, 0), nominal_after / nullif(nominal_before, 0))) as factor,
    percent is null and changes.outcome = 'harmed' and (not isfinite(after) or changes.finding = 'divergence')
        as diverged,
    run_id
from changes
where contains(lower(concat_ws(chr(10), name, path)), lower($folder))
order by changes.outcome nulls last, diverged desc, abs(percent) desc nulls last, name, step
