-- One row per file looked at, whether or not it was a training log.
create table files (
    path varchar,  -- Absolute path or URL of the file.
    kind varchar,  -- What it turned out to be: log, config or tensorboard. NULL for anything else.
    toolkit varchar,  -- The toolkit that wrote it or that it is written for.
    status varchar,  -- parsed, skipped (not a training log or config) or failed (could not be read).
    reason varchar,  -- Why it was skipped or failed, or how it is damaged.
    lines bigint,  -- Lines of text in it, after decompression.
    unread_progress_lines bigint,  -- Lines that look like progress but could not be read, so are not in steps.
    first_unread_line bigint,  -- Line number of the first such line.
    zero_bytes bigint,  -- Bytes in stretches of zeros, which a crash or a full disk leaves where text was.
    first_zero_line bigint,  -- Line number of the first such stretch.
    bytes bigint,  -- Size on disk.
    modified_at timestamp,  -- Modification time, in UTC.
    present boolean  -- False once the file has gone from its source. Its runs stay.
);
