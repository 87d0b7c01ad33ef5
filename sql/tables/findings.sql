-- One row per thing worth knowing. An event that repeats is one row that lists its steps.
create table findings (
    finding_id varchar,  -- Identifier that stays the same as the run grows.
    run_id varchar,  -- The run.
    attempt integer,  -- The attempt of the first occurrence.
    kind varchar,  -- The detector that found it.
    severity varchar,  -- info, warning or critical.
    step bigint,  -- Where it begins.
    end_step bigint,  -- Where it ends. NULL if it has no extent or has not ended.
    steps bigint[],  -- The step of every occurrence.
    metric varchar,  -- What moved, or the option at fault.
    direction varchar,  -- up or down.
    before double,  -- The metric before.
    after double,  -- The metric after.
    aligned_with varchar[],  -- Everything that changed at that step, in the words of changes.what.
    likely_cause varchar,  -- The one of them that the evidence favours. NULL if it favours none. For a crash, the
        -- name of its cause.
    summary varchar,  -- What happened.
    advice varchar,  -- What to do, in the toolkit's own option names.
    path varchar,  -- The file that shows it.
    line bigint,  -- The line that shows it.
    logged_at timestamp,  -- When it happened, in the log's own time zone.
    occurrences integer,  -- How many separate times it happened. An unbroken or regular series of `steps` counts once.
    latest_attempt integer,  -- The attempt in which the latest occurrence began.
    incident_id varchar  -- The incident that it is part of.
);
