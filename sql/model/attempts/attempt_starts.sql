-- The step that each attempt counts on from, and whether it made one, for the config rules. It is `followed` if a
-- later launch, of any run, wrote to its log.
-- key: run_id, attempt
-- materialized: view
select run_id, attempt, if(resets_counter, null, resume_step) as resumed_from, rows > 0 as made_step, followed
from linked_attempts
