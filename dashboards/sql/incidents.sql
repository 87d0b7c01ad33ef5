-- The incidents with the ids $incidents, each with the run of its main finding.
select incidents.*, run_id, name
from incidents
left join (select finding_id, run_id from findings) using (finding_id)
left join (select run_id, name from runs) using (run_id)
where list_contains($incidents::varchar[], incident_id)
order by rank
