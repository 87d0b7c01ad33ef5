-- One row per model being trained, however many processes and files that took.
create table runs (
    run_id varchar,  -- The run keeps it when its logs grow, move or are copied, and when earlier ones arrive.
    name varchar,  -- The shortest end of the path that tells this run from the others.
    path varchar,  -- The log in which the run begins.
    line bigint,  -- The line on which it begins.
    toolkit varchar,  -- marian, opennmt-py, opennmt-tf, eole, opennmt-lua or huggingface.
    version varchar,  -- Toolkit version of the last attempt that names one. OpenNMT-py never does.
    status varchar,  -- running, finished, stopped_early, crashed, killed or unknown.
    attempts integer,  -- How many times a process was started.
    first_step bigint,  -- First step with a progress line or a score.
    last_step bigint,  -- Where the model stands: the last step of the last attempt that got anywhere.
    planned_steps bigint,  -- The step at which training was set to end.
    started_at timestamp,  -- First time in the log, in the log's own time zone.
    ended_at timestamp,  -- Last time in the log, in the log's own time zone.
    hours double,  -- Wall time of all attempts, without the gaps between them.
    last_loss double,  -- Training loss on the last progress line.
    loss_unit varchar,  -- What last_loss is averaged over: token, sentence or update.
    best_metric varchar,  -- The validation metric that the run is judged by: the score of translations that its
        -- team watches (BLEU, chrF, a script's), else loss.
    best_value double,  -- Best value of best_metric.
    best_step bigint,  -- Step of best_value.
    model_path varchar,  -- Where checkpoints are written, as the log spells it.
    parent_run_id varchar,  -- For a branch or a fine-tune: the run whose checkpoint it started from.
    branch_step bigint,  -- The parent's step at that checkpoint. NULL if the log does not show it.
    former_ids varchar[],  -- The ids of runs that turned out to be part of this one. They still open it.
    task varchar,  -- Runs with one task have scores that compare: the same validation data and metric.
    recipe varchar,  -- Runs with one recipe have the same model and training settings, whatever their data.
    best_attempt integer,  -- The attempt that reached best_value. Its `settings` are those behind the score.
    best_is_highest boolean  -- Whether a higher best_value is better.
);
