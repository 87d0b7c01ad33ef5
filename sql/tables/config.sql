-- One row per option of an attempt. Secrets are masked.
create table config (
    run_id varchar,  -- The run.
    attempt integer,  -- The attempt.
    key varchar,  -- Dotted name in the toolkit's spelling. Keys under `reported.` are facts that the log states outside
        -- a dump.
    value varchar,  -- The value in one spelling, so that equal values compare equal. Lists are JSON.
    origin varchar,  -- log (the log's own dump or messages), file (a config beside it) or default.
    path varchar,  -- The file that gives it. NULL for a default.
    line bigint  -- Its line there.
);
