-- One row per unfinished run, with when its log was last written, in UTC. Where silence would mean a hang, it has
-- the `patience` in seconds after which it does, and the times between which that is a finding.
-- key: run_id
with restarted_runs as (
    -- A run whose log or model another run has since taken over was stopped on purpose.
    select run_id
    from runs
    window
        in_log as (partition by path),
        in_model as (partition by folder_of(path), coalesce(model_path, run_id))
    qualify max(line) over in_log > line and ended_at < max(started_at) over in_log
        or ended_at < max(started_at) over in_model
),

silences as (
    select
        run_id,
        last_written(modified_at, ended_at) as written_at,
        if(
            owes_lines and present and longest_gap is not null and run_id not in (from restarted_runs),
            least(86400, greatest(
                60 * if(in_untimed_pause, getvariable('hang.untimed_minutes'), getvariable('hang.min_minutes')),
                getvariable('hang.min_ratio') * longest_gap,
                -- A new epoch shuffles the corpus as the start did.
                2 * longest_start
            )),
            null
        ) as patience
    from outlooks
    left join files on end_path = files.path
)

select
    *,
    written_at + to_seconds(patience) as hung_from,
    hung_from + to_seconds(3600 * least(getvariable('hang.max_hours'), 1e6)) as hung_until
from silences
