-- One row each time a channel was told of a finding. A finding with no row for a channel is still due there.
create table alerts (
    channel varchar,  -- `email`, `command`, or `webhook:` and the name of the variable that holds its URL.
    finding_id varchar,  -- The finding.
    severity varchar,  -- Its severity then. It is sent again if it gets worse or happens again.
    listed boolean,  -- False if the digest was too long for it, and only counted it.
    sent_at timestamp,  -- When, in UTC.
    occurrence_id varchar  -- The occurrence that it was told of, as in `sightings`. NULL in rows of format 1.
);
