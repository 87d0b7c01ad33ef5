-- One row per attempt, config rule that it breaks, and option at fault. pipeline/checks.py gathers the rows.
-- `fatal` is true where the trainer refuses the config, crashes on it or hangs. An attempt that got past that point has
-- no such row. `edits` is the remedy as data. `path` and `line` are NULL where the option is a default or is missing.
-- key: run_id, attempt, rule, key
with problems as (
    select unnest(from_json(text, '[{
        "run_id": "text", "attempt": "int4", "rule": "text", "severity": "text", "fatal": "bool", "key": "text",
        "summary": "text", "advice": "text", "path": "text", "line": "int8",
        "edits": [{"action": "text", "key": "text", "value": "text", "line": "int8"}]
    }]'), max_depth := 2)
    -- DuckDB would read a constant while it plans, and copy the rows again and again.
    from (select unnest([getvariable('problems')]) as text)
)

select
    run_id, attempt, rule, severity, fatal, key, value, summary, advice, edits,
    coalesce(problems.path, config.path) as path, coalesce(problems.line, config.line) as line
from problems
left join (from config semi join (select distinct key from problems) using (key)) as config using (run_id, attempt, key)
