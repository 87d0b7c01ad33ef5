-- One row per marker line.
create table events (
    run_id varchar,  -- The run.
    attempt integer,  -- The attempt.
    step bigint,  -- The step that the line names, or else the last step before it.
    path varchar,  -- The file.
    line bigint,  -- The line.
    logged_at timestamp,  -- The line's time, in the log's own time zone.
    kind varchar,  -- start, loop_start, resume, pretrained, optimizer_reset, save, epoch, corpus_pass, shard, stage,
        -- filtered, validation, lr_decay, accumulation, skipped_batch, overflow, fallback, nothing_to_do, traceback, or
        -- one of the endings of attempts.ended_by.
    number bigint,  -- The count that the line gives: sentences of an epoch or that a filter dropped, passes over a
        -- corpus, the new accumulation.
    detail varchar,  -- The name that the line gives: a checkpoint, a corpus, a shard, a stage. For an error, the
        -- frames of its traceback, or where the trainer aborted.
    text varchar  -- The message.
);
