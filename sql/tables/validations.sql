-- One row per validation score.
create table validations (
    run_id varchar,  -- The run.
    attempt integer,  -- The attempt that was scored.
    step bigint,  -- The step that was scored.
    path varchar,  -- The file.
    line bigint,  -- The line, or the record of a TensorBoard file.
    logged_at timestamp,  -- The line's time, in the log's own time zone.
    metric varchar,  -- loss (nats per token), sentence_loss, summed_loss, perplexity, accuracy, bleu, chrf, or any
        -- other name, in lower case.
    printed_metric varchar,  -- The toolkit's own name for it, in lower case.
    value double,  -- The score. May be NaN or infinite.
    higher_is_better boolean,  -- NULL for a metric that losswatch does not know.
    stalled integer,  -- Validations since the best one, as Marian counts them.
    superseded boolean  -- True if a later attempt went back to an earlier checkpoint.
);
