-- One row per attempt, with what it is compared by and what its time went into. The view `costs` adds these up per run.
create table profiles (
    run_id varchar,  -- The run.
    attempt integer,  -- The attempt.
    recipe varchar,  -- The model and training settings in force, named as in `runs`.
    setup varchar,  -- Attempts with one setup should be equally fast: they share the recipe, the devices, the
        -- micro-batch, the other options and roughly the size of the vocabulary.
    other_options varchar,  -- A digest of the options that are no column of `settings`, without paths and names, and of
        -- whether the run began from another model.
    tokens_per_second double,  -- Median speed while training, in target tokens if the log has them.
    tokens_per_update double,  -- Median target tokens in one update, as measured.
    gpus integer,  -- 0 on a CPU. NULL if no attempt of the run tells.
    hours double,  -- Wall time.
    repeated_hours double,  -- The part of it that was thrown away: steps that a later attempt went back on, time
        -- beside an earlier job on the same model, or a start that failed.
    unsaved_hours double,  -- Another part: after the last checkpoint of a run that crashed or was killed.
    after_best_hours double,  -- A third part: after the run's best score, with no gain on it.
    failure varchar,  -- What ended it, as in `crash` findings: gpu, out_of_memory, disk, file, error, time_limit,
        -- signal, interrupt or silence.
    reported_at integer,  -- The attempt of the `crash` finding that tells of that failure.
    overlapped boolean  -- True if another attempt trained the same model at the same time.
);
