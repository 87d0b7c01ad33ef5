-- One row per option, in the toolkit's own spelling, that has different values among $runs. An option that some runs
-- lack counts only if the others have one toolkit and version, since versions add options.
with compared_attempts as (
    select run_id, attempt, toolkit, list_position($runs, run_id) as position
    from run_settings
    where run_id in (select unnest($runs))
),

options as (
    select run_id, position, key, value, origin
    from config
    inner join compared_attempts using (run_id, attempt)
    where not regexp_matches(key, '^(reported\.|version$)')
        and (select count(distinct toolkit) from compared_attempts) = 1
),

dumps as (
    select
        count(distinct coalesce(version, '')) = 1 and count(*) = (select count(distinct run_id) from options)
            as are_alike
    from runs
    semi join compared_attempts using (run_id)
)

select key, null::varchar as what, list(value order by position) as "values"
from compared_attempts
cross join (select distinct key from options)
left join options using (run_id, position, key)
group by key
having values_differ(min(value), max(value))
    or (count(value) between 1 and count(*) - 1 and (select are_alike from dumps))
order by key
