-- The trainer of each attempt, for the config models.
-- key: run_id, attempt
-- materialized: view
select run_id, attempt, toolkit, version from linked_attempts
