-- The trainer of each attempt, for the config models.
-- materialized: view
select run_id, attempt, toolkit, version from batch_attempts
