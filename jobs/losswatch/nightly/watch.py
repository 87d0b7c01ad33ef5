"""Repeats a job until the process is told to stop."""

import signal
import time
from collections.abc import Callable
from contextlib import suppress

import duckdb

from losswatch.errors import LosswatchError


def repeat(job: Callable[[], object], seconds: float, on_failure: Callable[[Exception], None]) -> None:
    """Returns on SIGINT or SIGTERM, which abandon the pass in hand.

    Only a failure of the first pass is raised, since it is more likely a mistake than an outage.
    """
    stopping, first = False, True

    def stop(number: int, frame: object) -> None:
        nonlocal stopping
        stopping = True
        raise KeyboardInterrupt

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    with suppress(KeyboardInterrupt):
        while not stopping:
            try:
                job()
            except Exception as error:
                # DuckDB and Py4J turn an interrupt into errors of their own.
                if stopping:
                    return
                if first or not isinstance(error, LosswatchError | OSError | duckdb.OperationalError):
                    raise
                on_failure(error)
            first = False
            time.sleep(0 if stopping else seconds)
