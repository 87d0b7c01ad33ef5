"""The part of the fleet stage that looks at unfinished runs. With none of those, it runs no statement."""

from collections.abc import Sequence

from losswatch.config import Baseline
from losswatch.pipeline.schedule import Trouble
from losswatch.pipeline.stage import Models
from losswatch.pipeline.stages import DETECT
from losswatch.pipeline.tables import Tables

# The state's entry for the time at which a finding or a forecast next changes with the clock alone.
NEXT_LOOK = "next_look"

_NO_RUN = "the config names it in baselines, but no run has that name, id or path"
_NO_TASK = "the config names it in baselines, but it has no score or no known validation data (see the label `task`)"


def no_rows(model: str) -> str:
    """An output of the detect stage, with the columns that its header gives."""
    columns = DETECT.models[model].directive("columns").replace("run_key", "varchar")
    return f"select unnest(null::struct({columns})) where false"


class UnfinishedRuns:
    """Gives the fleet stage its inputs on unfinished runs, and builds only what there are rows for."""

    def __init__(self, fleet: Models, tables: Tables, baselines: Sequence[Baseline]) -> None:
        self._fleet, self._tables, self._baselines = fleet, tables, baselines
        outlooks = tables.select("detect_outlooks")
        curves = tables.select("detect_score_curves") or no_rows("score_curves")
        fleet.load(outlooks=outlooks or no_rows("outlooks"))
        fleet.give(score_curves=curves)
        fleet.assign(
            baseline_names=[baseline.text for baseline in baselines],
            baseline_paths=[baseline.path for baseline in baselines],
        )
        facts = """select count(validations) > 0, bool_or(status = 'running'), bool_or(owes_lines)
            from outlooks left join score_curves using (run_id) where validations >= 3 or owes_lines"""
        answers = self._rows(facts)[0] if outlooks else (False, False, False)
        self._can_forecast, self._any_running, self._can_hang = map(bool, answers)

    def needs(self, kind: str, runs: int) -> bool:
        """Whether a shipped detector of the fleet stage can find anything among so many runs."""
        if kind == "hang":
            return self._can_hang
        return runs > 1 and (kind != "behind" or (self._can_forecast and self._any_running))

    def store(self) -> list[Trouble]:
        """Writes `forecasts`, notes when to look again, and returns the baselines that are of no use."""
        times = []
        if self._can_hang:
            times.append(f"select unnest([hung_from, hung_until]) from ({self._fleet.output('silences')})")
        if self._can_forecast:
            self._tables.replace("forecasts", self._fleet.output("forecasts"))
            times.append(f"select overdue_at from ({self._fleet.output('timed_gains')})")
        else:
            self._tables.drop(self._tables.parts("forecasts"))
        due = f"from ({' union all '.join(times)}) as times (due) where due > getvariable('now')"
        self._tables.transaction.state[NEXT_LOOK] = self._rows(f"select epoch(min(due)) {due}")[0][0] if times else None
        return self._useless_baselines() if self._baselines else []

    def _useless_baselines(self) -> list[Trouble]:
        tasks = dict(self._rows(f"select entry, count(task) from ({self._fleet.output('baselines')}) group by entry"))
        useless = [text for text, _ in self._baselines if not tasks.get(text)]
        return [Trouble(text, "skipped", _NO_TASK if text in tasks else _NO_RUN) for text in useless]

    def _rows(self, select: str) -> list[tuple]:
        return self._fleet.connection.execute(select).fetchall()
