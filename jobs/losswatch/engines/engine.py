"""Runs tasks on threads of this process, or on Spark."""

import os
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol

from losswatch.engines.spark import Spark
from losswatch.engines.spark_driver import under_spark_submit
from losswatch.read.task import Outcome, Task, run_task

_MOST_THREADS = 8


class Engine(Protocol):
    master_used: str | None  # None until Spark has been started

    @property
    def workers(self) -> int: ...

    def run(self, tasks: list[Task]) -> Iterator[Outcome]:
        """The outcome of each task, in order."""


class InProcess:
    master_used: str | None = None
    workers = min(os.cpu_count() or 1, _MOST_THREADS)

    def run(self, tasks: list[Task]) -> Iterator[Outcome]:
        pool = ThreadPoolExecutor(self.workers)
        try:
            yield from pool.map(run_task, tasks)
        finally:
            pool.shutdown(cancel_futures=True)


def choose_engine(master: str | None, settings: Mapping[str, str]) -> Engine:
    if under_spark_submit():
        return Spark(None, settings)
    return Spark(master, settings) if master else InProcess()
