"""Runs tasks on threads of this process, or on Spark."""

import os
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from operator import call
from typing import Protocol, TypeVar

from losswatch.engines.spark import Spark
from losswatch.engines.spark_driver import under_spark_submit

Result = TypeVar("Result")
Task = Callable[[], Result]
"""A function with its arguments. It can be pickled, and it may be run more than once."""

_MOST_THREADS = 8
# A scheduler gives a job only some of its machine's cores.
_CORES = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class Engine(Protocol):
    master_used: str | None  # None until Spark has been started

    @property
    def workers(self) -> int: ...

    def run(self, tasks: Sequence[Task[Result]]) -> Iterator[Result]:
        """The result of each task, in order."""

    def close(self) -> None:
        """Gives the workers back. The engine can be used again."""


class InProcess:
    master_used: str | None = None
    workers = min(_CORES, _MOST_THREADS)

    def run(self, tasks: Sequence[Task[Result]]) -> Iterator[Result]:
        if len(tasks) == 1:
            yield tasks[0]()
            return
        pool = ThreadPoolExecutor(self.workers)
        try:
            yield from pool.map(call, tasks)
        finally:
            pool.shutdown(cancel_futures=True)

    def close(self) -> None:
        """The threads end with each call of `run`."""


def choose_engine(master: str | None, settings: Mapping[str, str]) -> Engine:
    if under_spark_submit():
        return Spark(None, settings)
    return Spark(master, settings) if master else InProcess()
