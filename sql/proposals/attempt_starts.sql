-- One row per proposal. Only a log tells the step that training resumed from.
-- key: run_id, attempt
select run_id, attempt, null::bigint as resumed_from, false as made_step
from proposals
