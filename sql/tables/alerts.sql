-- One row each time a channel was told of a finding. A finding with no row for a channel is still due there.
create table alerts (
    channel varchar,  -- `email`, or `webhook:` and the name of the variable that holds its URL.
    finding_id varchar,  -- The finding.
    severity varchar,  -- Its severity then. It is sent again only if it gets worse.
    listed boolean,  -- False if the digest was too long for it, and only counted it.
    sent_at timestamp  -- When, in UTC.
);
