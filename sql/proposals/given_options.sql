-- One row per option of a proposal. `path` and `line` are NULL for an option from the command line. Nothing is
-- compared, so a hidden value needs no fingerprint.
-- key: run_id, attempt, key
select * replace (without_fingerprints(value) as value)
from (select run_id, attempt, 'file' as origin, unnest(options, recursive := true) from proposals)
