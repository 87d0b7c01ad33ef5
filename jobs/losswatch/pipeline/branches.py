"""Compares each branch with its parent, by showing the detect stage the two as one run that restarted there."""

from losswatch.pipeline.stage import Models

# The inputs with rows along the steps. The others have rows for each attempt.
_CURVES = ("steps", "validations", "events")

SHIFTS = """
insert into found by name
select shifts.* replace (summary || ' That is where the run branches from its parent.' as summary)
from ({found}) as shifts
inner join branch_points using (run_id)
where step between branch_step and first_step - 1
"""
CHANGES = """
insert into changes by name
select spliced.*
from ({changes}) as spliced
inner join branch_points using (run_id)
where step between branch_step and first_step - 1 and attempt > 0 and coalesce(what not in ('restart', 'epoch'), true)
"""


def has_branches(models: Models) -> bool:
    if not models.connection.execute("select 1 from runs where branch_step is not null limit 1").fetchall():
        return False
    models.build("branch_points")
    return True


def spliced_inputs(models: Models) -> dict[str, str]:
    """A select for each input of the stage, in which a branch has its parent's last lines as its attempt 0."""
    points = f"({models.given('branch_points')}) as points"
    inputs = {}
    for name in models.stage.inputs:
        rows = f"({models.given(name)}) as given"
        own = f"select given.* from {rows} inner join {points} using (run_id)"
        inherited = (
            f"select given.* replace (points.run_id as run_id, 0 as attempt) from {rows} "
            f"inner join {points} on given.run_id = points.parent_run_id where "
        )
        if name in _CURVES:
            inherited += "given.step between from_step and branch_step and given.attempt <= parent_attempt"
            inherited += "" if name == "events" else " and not superseded"
        else:
            inherited += "given.attempt = parent_attempt"
        inputs[name] = own if name == "runs" else f"{own} where given.attempt <= last_attempt union all {inherited}"
    return inputs
