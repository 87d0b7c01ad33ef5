-- One row per finding, with the ingest that first found it.
create table sightings (
    finding_id varchar,  -- The finding.
    first_seen_at timestamp,  -- When that ingest ran, in UTC.
    first_seen_version bigint  -- The warehouse version that it committed. 1 is the first ingest.
);
