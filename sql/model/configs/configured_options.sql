-- The options of each attempt that come from a config or a dump, for the choice of its defaults.
-- key: run_id, attempt, key
-- materialized: view
select run_id, attempt, toolkit, family, version, key, value, origin = 'log' as dumped
from given_options
inner join attempt_toolkits using (run_id, attempt)
inner join toolkits using (toolkit)
where not starts_with(key, 'reported.') and not starts_with(key, '<')
