-- One row per thing that changed at a step, whether or not it mattered.
create table changes (
    run_id varchar,  -- The run.
    attempt integer,  -- The first attempt with the new value.
    step bigint,  -- The last update before the change.
    path varchar,  -- The file that shows the change.
    line bigint,  -- The line that shows it.
    what varchar,  -- batch, learning_rate, data, optimizer, model, devices, precision, epoch or restart. NULL for an
        -- option of none of these.
    key varchar,  -- The option, the fact, or the measured column of steps.
    before varchar,  -- The old value.
    after varchar,  -- The new value.
    origin varchar  -- config (an option), log (a fact that the trainer states, such as its accumulation) or measured.
);
