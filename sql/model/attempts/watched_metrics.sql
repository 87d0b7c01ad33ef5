-- One row per run whose trainer keeps the best checkpoint by a metric, with that metric's printed name.
-- key: run_id
select run_id, regexp_replace(lower(arg_max(value, (attempt, key != 'reported.best_by'))), '^eval_', '') as watched
from given_options
where value is not null and (key = 'reported.best_by' or key in (select key from option_keys where setting = 'best_by'))
group by run_id
