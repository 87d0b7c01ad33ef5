-- One row per proposal. Only a log counts examples.
-- key: run_id, attempt
-- materialized: view
select run_id, attempt, null::bigint as examples
from proposals
