-- The findings that pass the command line's filters: the worst first, then by run and step.
select findings.*, runs.name, runs.toolkit
from findings
inner join runs using (run_id)
where
    list_contains(getvariable('severities'), severity)
    and coalesce(list_contains(getvariable('kinds'), kind), true)
    and coalesce(runs.toolkit = getvariable('toolkit'), true)
    and run_matches(runs, getvariable('run'))
    and (getvariable('since') is null or finding_id in (select finding_id from sightings where first_seen_at >= getvariable('since')))
order by list_position(['critical', 'warning', 'info'], severity), runs.name, step, kind, finding_id
limit getvariable('limit')
