-- One row per config given to `losswatch check`. Each stands as the one attempt of a run that has not started.
-- key: run_id
select proposal.name as run_id, 1 as attempt, proposal.toolkit, proposal.version, proposal.options
from unnest(from_json(
    getvariable('proposals'),
    '[{"name": "text", "toolkit": "text", "version": "text",
        "options": [{"key": "text", "value": "text", "path": "text", "line": "int8"}]}]'
)) as given (proposal)
