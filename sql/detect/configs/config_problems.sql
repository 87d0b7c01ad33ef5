-- One row per attempt and config rule that it breaks. `broken_rules` is the union of the rules that apply.
-- `path` and `line` are NULL where the option at fault is a default or is missing.
-- key: run_id, attempt, rule, key
select run_id, attempt, rule, severity, key, value, summary, advice, path, line
from broken_rules
left join config using (run_id, attempt, key)
