-- One row per option of a proposal. `path` and `line` are NULL for an option from the command line.
select run_id, attempt, 'file' as origin, unnest(options, recursive := true)
from proposals
