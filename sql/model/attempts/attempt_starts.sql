-- The step that each attempt counts on from, for the config rules.
-- key: run_id, attempt
-- materialized: view
select run_id, attempt, if(resets_counter, null, resume_step) as resumed_from from batch_attempts
