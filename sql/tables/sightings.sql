-- One row per finding, with the ingest that first found it and the latest in which it was news.
create table sightings (
    finding_id varchar,  -- The finding.
    first_seen_at timestamp,  -- When the ingest that first found it ran, in UTC.
    first_seen_version bigint,  -- The warehouse version that it committed. 1 is the first ingest.
    news varchar,  -- The latest news of the finding: found, again (it happened again) or worse (its severity rose).
    news_at timestamp,  -- When the ingest that brought that news ran, in UTC.
    news_version bigint,  -- The warehouse version that it committed.
    occurrence_id varchar,  -- Changes when the finding is news again, which ends the effect of earlier alerts and
        -- acknowledgements. NULL for an occurrence that was first stored in format 1.
    former_ids varchar[],  -- Ids that this finding had before. Their alerts and acknowledgements count for it.
    backlog boolean  -- True if the latest news is of an ended run whose logs had not changed, as after an upgrade or a
        -- new threshold. Alerts count such findings and list only a few.
);
