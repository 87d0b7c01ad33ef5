-- One row per run whose last validation loss is well above its best, or no better than guessing. No other overfits.
-- key: run_id
select run_id, token_loss, guess_loss
from learning
inner join validation_trends as trends using (run_id)
where not guessing and (
    last_log_loss - trends.best >= getvariable('overfitting.min_rise') or plain_loss(last_log_loss) >= guess_loss
)
