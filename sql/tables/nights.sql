-- One row per `losswatch nightly`, whether or not it worked.
create table nights (
    started_at timestamp,  -- When it began, in UTC.
    seconds double,  -- How long it took.
    status varchar,  -- ok; partial (the ingest was committed, but a source, an alert or the report failed); or failed
        -- (nothing was ingested).
    problems varchar[],  -- What went wrong, one message each. Empty for a night that is ok.
    host varchar,  -- The machine that ran it.
    master varchar,  -- The Spark master that read the files. NULL if Spark was not used.
    version bigint,  -- The warehouse version that it left. NULL for a failed night.
    files_seen bigint,  -- Files under the sources.
    files_read bigint,  -- Files that were new or had changed.
    files_failed bigint,  -- Those of them that could not be read. `files` has the reasons.
    runs_updated bigint,  -- Runs that were modelled again.
    new_findings bigint,  -- Findings of any severity that are news since the last night that left a report.
    channels varchar[],  -- The alert channels that were configured, named as in `alerts`.
    alerts_sent bigint,  -- Rows added to `alerts`: one for each finding and channel.
    report varchar  -- Where the report is. NULL if it could not be written.
);
