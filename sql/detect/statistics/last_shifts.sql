-- One row per run whose loss was moved by a restart or a change, with the last such move. What came before it says
-- nothing of divergence or overfitting. `settled_step` ends the window in which the loss found its new level.
-- key: run_id
-- needs: loss_moves where expected
-- columns: run_id run_key, settled_step bigint, training_before double, rescaled boolean
select
    run_id,
    max(settled_step) as settled_step,
    arg_max(training.before, step) as training_before,
    bool_or(rescaled or likely_cause = 'data') as rescaled
from loss_moves
where expected and ((moved and (size > 0 or likely_cause = 'data')) or rescaled)
group by run_id
