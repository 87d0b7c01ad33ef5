-- The step that each attempt counts on from, and whether it made one, for the config rules.
-- key: run_id, attempt
-- materialized: view
select run_id, attempt, if(resets_counter, null, resume_step) as resumed_from, rows > 0 as made_step
from batch_attempts
