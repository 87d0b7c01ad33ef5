-- One row per process start, including starts that never printed a progress line.
create table attempts (
    run_id varchar,  -- The run.
    attempt integer,  -- Position within the run, from 1.
    path varchar,  -- The log in which the attempt begins.
    line bigint,  -- The line on which it begins.
    version varchar,  -- Toolkit version, where the log names it.
    host varchar,  -- The machine, where the log names it.
    first_step bigint,  -- First step with a progress line or a score.
    last_step bigint,  -- Last step that the attempt is known to have reached.
    resumed_from bigint,  -- Step of the checkpoint that it continued from. NULL for a fresh start, or if unknown.
    step_offset bigint,  -- Added to printed steps when a resume set the counter back to 0. Otherwise 0.
    overwrites_step bigint,  -- For a start from scratch into a model path in use: the step that the earlier run had
        -- reached.
    planned_steps bigint,  -- The step at which it was set to end.
    optimizer_reset boolean,  -- True if it resumed weights without the optimizer's state.
    overlaps_attempt integer,  -- An earlier attempt that was still training while this one ran.
    ended_by varchar,  -- finished, early_stopping, divergence, out_of_memory, error, time_limit, signal or interrupt.
        -- NULL if the log does not say.
    end_text varchar,  -- The line that says how it ended.
    end_path varchar,  -- The log that holds end_line.
    end_line bigint,  -- The line of end_text, or else the attempt's last recognised line.
    started_at timestamp,  -- First time in the log, in the log's own time zone.
    ended_at timestamp,  -- Last time in the log, in the log's own time zone.
    seconds double,  -- Wall time.
    startup_seconds double,  -- Wall time before the training loop began.
    nominal_batch bigint,  -- Size of one update by the settings: batch size x accumulation x devices.
    batch_unit varchar,  -- What nominal_batch counts: tokens or sentences.
    devices integer,  -- Devices that share an update, over all processes.
    accumulation integer,  -- Micro-batches per device in one update.
    sync_mode varchar,  -- synchronous, asynchronous or single_device. For Marian, its graph group.
    joined_by varchar  -- The evidence that ties it to another attempt of its run, or to the run's parent.
);
