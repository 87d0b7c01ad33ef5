-- One row per progress line. Its window is the updates since the line before.
create table steps (
    run_id varchar,  -- The run.
    attempt integer,  -- The attempt that printed it.
    step bigint,  -- Updates since the model began. Formats that count within epochs get a step that keeps rising.
    path varchar,  -- The file.
    line bigint,  -- The line, or the record of a TensorBoard file.
    logged_at timestamp,  -- The line's time, in the log's own time zone.
    loss double,  -- Training loss in nats, at the best precision that the line offers. May be NaN or infinite.
    loss_unit varchar,  -- What loss is averaged over: token, sentence or update.
    lr double,  -- Learning rate as scheduled. NULL where it is not printed or is rounded to 0.
    src_tok_s double,  -- Source tokens per second, over all devices.
    tgt_tok_s double,  -- Target tokens per second, over all devices.
    tokens_per_update double,  -- Mean target tokens in one update, without padding.
    sentences_per_update double,  -- Mean sentences in one update.
    micro_batch_tokens double,  -- Mean target tokens in one micro-batch on one device (OpenNMT-py 3 and Eole).
    accuracy double,  -- Percent of target tokens predicted right.
    grad_norm double,  -- Gradient norm. Marian prints a moving average.
    epoch double,  -- Epoch as the progress line prints it.
    updates bigint,  -- Updates in the window.
    seconds double,  -- Wall time of the window, pauses included.
    pause varchar,  -- What else the window holds: start, validation, save or epoch. Its speed is then not training
        -- speed.
    superseded boolean  -- True if a later attempt went back to an earlier checkpoint, so this step was thrown away.
);
