-- One row per cause, with all the findings that it explains, in one run or in many.
create table incidents (
    incident_id varchar,  -- Identifier that stays the same as runs and findings join it.
    kind varchar,  -- bad_host, slow_host, duplicate_jobs, outage, harmful_setting, or that of its main finding.
    severity varchar,  -- That of its worst finding.
    rank bigint,  -- 1 for the most at stake: warnings and criticals before `info`, then running before ended, critical
        -- before warning, and the higher `stake` first.
    summary varchar,  -- What happened.
    advice varchar,  -- What to do.
    runs bigint,  -- How many runs it touches.
    running_runs bigint,  -- How many of them are still training.
    findings bigint,  -- How many findings it explains.
    gpu_hours_lost double,  -- The GPU-hours that it is known to have wasted. No hour counts for two incidents.
    gpu_hours double,  -- All the GPU-hours of its runs.
    stake double,  -- The GPU-hours lost. A cause that has hit several runs adds a tenth of all their GPU-hours.
    finding_id varchar,  -- Its main finding, which shows it best.
    first_at timestamp,  -- When its first finding happened, in the log's own time zone.
    last_at timestamp  -- The same, for its last.
);
