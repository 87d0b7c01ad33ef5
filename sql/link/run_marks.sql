-- What the next ingest needs to give each run its id again. Stored as index_marks.
-- key: none
-- materialized: view
select run_id, mark from launch_marks inner join run_ids using (root)
