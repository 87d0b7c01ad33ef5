"""Runs the tasks of one stage on an engine, and tells how far they have got."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from duckdb import DuckDBPyConnection

from losswatch.engines.engine import Engine, Task
from losswatch.pipeline.database import shared_with_tasks

Progress = Callable[[str, int, int], None]
"""Told the name of a stage, and how many of how many tasks are done."""

Result = TypeVar("Result")


@dataclass(frozen=True)
class Workers:
    engine: Engine
    database: DuckDBPyConnection
    progress: Progress = lambda activity, done, total: None

    def run(self, activity: str, tasks: Sequence[Task[Result]]) -> Iterator[Result]:
        """The result of each task, in order. With no task, the engine is not started."""
        if not tasks:
            return
        self.progress(activity, 0, len(tasks))
        with shared_with_tasks(self.database, min(len(tasks), self.engine.workers)):
            for done, result in enumerate(self.engine.run(tasks), 1):
                self.progress(activity, done, len(tasks))
                yield result
