-- One row per launch. A config does not say which version will read it.
select run_id, attempt, toolkit, null::varchar as version
from launches
