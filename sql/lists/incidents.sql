-- The incidents that pass the command line's filters, by what is at stake, each with the first of its runs by name.
with members as (
    select incident_id, min(name, 5) as run_names, bool_or(matches) as matches
    from (select distinct incident_id, run_id from findings)
    inner join (select run_id, name, run_matches(runs, $run) as matches from runs) using (run_id)
    group by incident_id
)

select
    incidents.*,
    severity != 'info' and incident_id not in (select incident_id from open_incidents) as acknowledged,
    run_names
from incidents
inner join members using (incident_id)
where severity_rank(severity) >= severity_rank($severity) and matches
order by acknowledged, rank
limit $limit
