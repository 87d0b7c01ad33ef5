-- One row per proposal. Its version is NULL unless the user states it.
-- key: run_id, attempt
select run_id, attempt, toolkit, version
from proposals
