-- Every finding, with the ingest that first found it: an earlier one, or this.
select finding_id, coalesce(first_seen_at, getvariable('now')) as first_seen_at,
    coalesce(first_seen_version, getvariable('version')) as first_seen_version
from (select finding_id from all_findings) left join earlier_sightings using (finding_id)
