-- The incidents that pass the command line's filters, by what is at stake.
select incidents.*, severity != 'info' and incident_id not in (select incident_id from open_incidents) as acknowledged
from incidents
where
    severity_rank(severity) >= severity_rank($severity)
    and incident_id in (select incident_id from findings inner join runs using (run_id) where run_matches(runs, $run))
order by acknowledged, rank
limit $limit
