-- One row per option of an attempt: those given, and defaults where a whole config is known.
-- key: run_id, attempt, key
-- materialized: view
select run_id, attempt, key, value, origin, path, line from given_options where not starts_with(key, '<')
union all
select run_id, attempt, key, value, 'default', null, null from default_options
