-- One row per run that had ended before this ingest, and whose logs have not changed since. What is found in such a
-- run now comes from a new release, a new threshold or new peers, and not from anything that has just happened.
-- key: run_id
-- needs: earlier_files
-- columns: run_id varchar
with changed_files as (
    select path
    from files
    anti join (from earlier_files where status != 'failed') using (path, bytes, modified_at)
    where status = 'parsed'
),

changed_runs as (
    select run_id
    from (
        select run_id, unnest([path, end_path]) as path from attempt_outcomes
        union all
        select run_id, path from all_findings
    )
    semi join changed_files using (path)
    union all
    select run_id from earlier_runs where status = 'running'
    union all
    -- The clock alone makes a hang, and can do so after its run has stopped counting as running.
    select run_id from all_findings where kind = 'hang'
)

select run_id from runs anti join changed_runs using (run_id) where status != 'running'
