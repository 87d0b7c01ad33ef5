-- One row per proposal. A config does not say which version will read it.
-- key: run_id, attempt
select run_id, attempt, toolkit, null::varchar as version
from proposals
