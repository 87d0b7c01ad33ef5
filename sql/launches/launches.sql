-- One row per config given to `losswatch check`. Each stands as the one attempt of a run that has not started.
select launch.name as run_id, 1 as attempt, launch.toolkit, launch.options
from unnest(from_json(
    getvariable('launches'),
    '[{"name": "text", "toolkit": "text", "options": [{"key": "text", "value": "text", "path": "text", "line": "int8"}]}]'
)) as given (launch)
