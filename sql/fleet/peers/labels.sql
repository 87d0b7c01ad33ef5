-- The labels that the config's path patterns give to each run. Of two patterns that give one label, the first counts.
-- key: run_id, label
-- needs: (select unnest(getvariable('label_names')::varchar[]))
-- columns: run_id varchar, label varchar, value varchar
with captures as (
    select
        unnest(getvariable('label_names')::varchar[]) as label,
        unnest(getvariable('label_patterns')::varchar[]) as pattern,
        generate_subscripts(getvariable('label_names')::varchar[], 1) as position
)

select run_id, label, arg_min(value, position) as value
from (select run_id, label, position, regexp_extract(path, pattern, 1) as value from modelled_runs cross join captures)
where value != ''
group by run_id, label
order by run_id, label
