"""Runs tasks on threads of this process, or on Spark."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from losswatch.errors import LosswatchError
from losswatch.ingest.task import Outcome, Task, run_task

if TYPE_CHECKING:
    from pyspark import SparkContext

_OLDEST_JAVA = 17
_MOST_THREADS = 8


class Engine(Protocol):
    @property
    def workers(self) -> int: ...

    def run(self, tasks: list[Task]) -> Iterator[Outcome]:
        """The outcome of each task, in order."""


class InProcess:
    workers = min(os.cpu_count() or 1, _MOST_THREADS)

    def run(self, tasks: list[Task]) -> Iterator[Outcome]:
        pool = ThreadPoolExecutor(self.workers)
        try:
            yield from pool.map(run_task, tasks)
        finally:
            pool.shutdown(cancel_futures=True)


class Spark:
    """Starts no JVM until there is work. With no master, spark-submit's is used."""

    def __init__(self, master: str | None, settings: Mapping[str, str]) -> None:
        self.master, self.settings = master, settings

    @property
    def workers(self) -> int:
        with self._explained():
            return self._context.defaultParallelism

    def run(self, tasks: list[Task]) -> Iterator[Outcome]:
        with self._explained():
            return iter(self._context.parallelize(tasks, len(tasks)).map(run_task).collect())

    @cached_property
    def _context(self) -> "SparkContext":
        if not under_spark_submit():
            require_java()
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        from pyspark import SparkConf, SparkContext

        quiet = {"spark.app.name": "losswatch", "spark.log.level": "ERROR", "spark.ui.enabled": "false"}
        if self.master and self.master.startswith("local"):
            quiet |= {"spark.driver.host": "127.0.0.1", "spark.driver.bindAddress": "127.0.0.1"}
        settings = {**({} if under_spark_submit() else quiet), **self.settings}
        conf = SparkConf().setAll(list(settings.items()))
        return SparkContext.getOrCreate(conf.setMaster(self.master) if self.master else conf)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        from py4j.protocol import Py4JError
        from pyspark.errors import PySparkException

        try:
            yield
        except (Py4JError, PySparkException) as error:
            causes = re.findall(r"^[\w.: ]*(?:Error|Exception): .*", str(error), re.MULTILINE) or [str(error)]
            raise LosswatchError(
                f"Spark failed, and nothing was committed: {causes[-1][:500]}. Check the master, and that the "
                "executors have losswatch and can reach the logs and the warehouse."
            ) from error


def under_spark_submit() -> bool:
    return "PYSPARK_GATEWAY_PORT" in os.environ


def choose_engine(master: str | None, settings: Mapping[str, str]) -> Engine:
    if under_spark_submit():
        return Spark(None, settings)
    return Spark(master, settings) if master else InProcess()


def require_java() -> None:
    home = os.environ.get("JAVA_HOME")
    java = shutil.which("java", path=f"{home}/bin" if home else None)
    banner = subprocess.run([java, "-version"], capture_output=True, text=True).stderr if java else ""
    version = re.search(r'version "(\d+)', banner)
    if not version or int(version[1]) < _OLDEST_JAVA:
        raise LosswatchError(
            f"Spark needs Java {_OLDEST_JAVA} or later: install it and set JAVA_HOME, "
            "or leave out the master to ingest in this process."
        )
