-- One row per run and label that a path pattern under `labels` in the config gives it.
create table labels (
    run_id varchar,  -- The run.
    label varchar,  -- The name between braces in the pattern.
    value varchar  -- The part of the run's path that stands there.
);
