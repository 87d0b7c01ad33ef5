"""Runs tasks on Spark, and turns its failures into one line."""

import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

from losswatch.engines.spark_driver import driver
from losswatch.errors import LosswatchError, UsageError

if TYPE_CHECKING:
    from pyspark import SparkContext

WAIT_SETTING = "spark.losswatch.executorWaitSeconds"
_DEFAULT_WAIT_SECONDS = "120"
_POLL_SECONDS = 0.5

# What Spark's failure holds, and what that means to the user.
_KNOWN_FAILURES = {
    r"No module named '(\w+)": (
        "the executors' Python has no module {}. Install losswatch there, or ship an environment: see docs/cluster.md"
    ),
    r'Cannot run program "([^"]+)"': (
        "the executors have no Python at {}. Set spark.pyspark.python to theirs: see docs/cluster.md"
    ),
    r"Python in worker has different version: (\S+)": (
        "the executors run Python {}, and the driver another. Set spark.pyspark.python: see docs/cluster.md"
    ),
    r"stopped SparkContext|Master removed our application|All masters are unresponsive": (
        "the master did not take the job, or dropped it. Check that the port is the master's own (7077, not its web "
        "page's), that it runs the same Spark version, and its workers' logs"
    ),
}


class Spark:
    """Starts no JVM until there is work, and gives the cluster back when the work is done."""

    def __init__(self, master: str | None, settings: Mapping[str, str]) -> None:
        self.master, self.settings = master, settings
        self.master_used: str | None = None
        self._context: SparkContext | None = None
        self._has_executors = False
        self._stack = ExitStack()

    @property
    def workers(self) -> int:
        with self._session() as context:
            if not (self._has_executors or str(context.master).startswith("local")):
                # A cluster's cores are known only once executors have come, which a first task waits for.
                _collect(context, [bool])
                self._has_executors = True
            return context.defaultParallelism

    def run(self, tasks: Sequence[Callable[[], Any]]) -> Iterator[Any]:
        with self._session() as context:
            results = _collect(context, tasks)
        for result in results:
            if isinstance(result, LosswatchError):
                raise result
        return iter(results)

    def close(self) -> None:
        self._context, self._has_executors = None, False
        self._stack.close()

    @contextmanager
    def _session(self) -> Iterator["SparkContext"]:
        from py4j.protocol import Py4JError
        from pyspark.errors import PySparkException

        try:
            self._context = self._context or self._stack.enter_context(driver(self.master, self.settings))
            self.master_used = self._context.master
            yield self._context
        except BaseException as error:
            failure = _explained(error) if isinstance(error, Py4JError | PySparkException | ConnectionError) else None
            self.close()
            if failure:
                raise failure from error
            raise


def _collect(context: "SparkContext", tasks: Sequence[Callable[[], Any]]) -> list[Any]:
    """Spark alone would wait for ever on a cluster with no executor, or one that lost all."""
    patience = context.getConf().get(WAIT_SETTING, _DEFAULT_WAIT_SECONDS)
    if not patience.isdecimal():
        raise UsageError(f"{WAIT_SETTING} must be a whole number of seconds.")
    pool, tracker, busy_at = ThreadPoolExecutor(1), context.statusTracker(), time.monotonic()
    job = pool.submit(context.parallelize(tasks, len(tasks)).map(_attempt).collect)
    pool.shutdown(wait=False)
    while not wait([job], _POLL_SECONDS).done:
        if any(stage and stage.numActiveTasks for stage in map(tracker.getStageInfo, tracker.getActiveStageIds())):
            busy_at = time.monotonic()
        elif time.monotonic() - busy_at > int(patience):
            raise LosswatchError(
                f"{context.master} gave no executor for {patience} s, and nothing was committed. Check that it has "
                f"workers with free cores and memory, and that they can reach this machine, or raise {WAIT_SETTING}."
            )
    return job.result()


def _attempt(task: Callable[[], Any]) -> Any:
    """A failure that losswatch has explained comes back as a result, since another try would end the same way."""
    try:
        return task()
    except LosswatchError as error:
        return (UsageError if isinstance(error, UsageError) else LosswatchError)(*error.args)


def _explained(error: Exception) -> LosswatchError:
    try:
        text = str(error)
    except OSError:  # the words of a Java exception are fetched from the JVM
        text = "its JVM has ended, as it does when the port is not a Spark master's"
    known = [
        cause.format(*found.groups()) for sign, cause in _KNOWN_FAILURES.items() if (found := re.search(sign, text))
    ]
    said = re.findall(r"(?m)^[\w.: ]*(?:Error|Exception): .*", text) or [" ".join(text.split())]
    cause = known[0] if known else f"{said[-1][:500].strip(': .')}. Check the master, its workers and their logs"
    return LosswatchError(f"Spark failed, and nothing was committed: {cause}.")
