-- One row each time a finding is acknowledged or that is withdrawn. The latest row of a finding counts: see the view
-- `acknowledged`.
create table acknowledgements (
    finding_id varchar,  -- The finding.
    severity varchar,  -- Its severity then. If it gets worse, it needs attention again.
    note varchar,  -- Why it needs no more attention.
    acknowledged_at timestamp,  -- When this row was written, in UTC.
    withdrawn boolean,  -- True for a row that takes an acknowledgement back.
    occurrence_id varchar  -- The occurrence that it is about, as in `sightings`. NULL in rows of format 1.
);
