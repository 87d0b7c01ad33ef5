-- The runs that logged something and pass the filters, by name, each with the worst of its open findings.
with worst_findings as (
    select run_id, arg_min((severity, kind), (-severity_rank(severity), kind)) as worst
    from findings
    anti join acknowledged using (finding_id)
    where severity != 'info' and kind != 'config'
    group by run_id
)

select run_id, name, status, worst[1] as severity, worst[2] as kind
from runs
left join worst_findings using (run_id)
where
    last_step is not null
    and contains(lower(concat_ws(chr(10), name, path)), lower($folder))
    and ($task = '' or task = $task)
    and ($recipe = '' or recipe = $recipe)
order by name
