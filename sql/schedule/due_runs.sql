-- One row per run that must be modelled: it is new, or something that its rows are made from has changed.
-- key: run_id
select run_id, family_id, first_source, weight
from run_index
anti join stored_runs using (run_id, signature)
