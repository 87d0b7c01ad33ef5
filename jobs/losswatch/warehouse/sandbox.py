"""One read-only query from someone who should see the warehouse and nothing else on this machine.

It runs in a process of its own, because DuckDB can neither interrupt nor meter a single call such as `repeat('x', n)`.
"""

import pickle
import resource
import signal
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import duckdb

from losswatch.errors import LosswatchError, UsageError
from losswatch.warehouse.connect import SANDBOX_BYTES, open_tables, table_files
from losswatch.warehouse.guard import one_query
from losswatch.warehouse.snapshot import Snapshot

# -P keeps the current folder's Python files from being imported.
_COMMAND = [sys.executable, "-P", "-c", "from losswatch.warehouse.sandbox import serve; serve()"]
_OUT_OF_MEMORY = "The query ran out of memory. Select fewer runs or columns, or use `losswatch sql`."


@dataclass(frozen=True)
class Answer:
    columns: list[str]
    rows: list[tuple[Any, ...]]
    truncated: bool  # the query has more rows than these


def ask(
    snapshot: Snapshot,
    sql: str,
    *,
    seconds: float = 30,
    max_rows: int = 10_000,
    waiting: Callable[[], object] = lambda: None,
) -> Answer:
    """Raises UsageError if the query is refused, is wrong or passes a limit. Its message can quote the query.

    `waiting` is called a few times a second, and ends the query by raising anything.
    """
    with snapshot.pin():
        child = _run(pickle.dumps((table_files(snapshot), sql, seconds, max_rows)), waiting)
    if child.returncode == -signal.SIGALRM:
        raise UsageError(f"The query was stopped after {seconds:g} s. Select fewer runs, or use `losswatch sql`.")
    if child.returncode:
        cause = child.stderr.decode(errors="replace").strip().rpartition("\n")[2] or f"status {child.returncode}"
        raise LosswatchError(f"The query's process failed ({cause}). Try a smaller query, or use `losswatch sql`.")
    reply: Answer | str = pickle.loads(child.stdout)
    if isinstance(reply, str):
        raise UsageError(reply)
    return reply


def _run(request: bytes, waiting: Callable[[], object]) -> subprocess.CompletedProcess[bytes]:
    pipe = subprocess.PIPE
    with subprocess.Popen(_COMMAND, stdin=pipe, stdout=pipe, stderr=pipe) as child, ThreadPoolExecutor(1) as thread:
        exchange = thread.submit(child.communicate, request)
        try:
            while not wait([exchange], timeout=0.25).done:
                waiting()
        finally:
            child.kill()
    return subprocess.CompletedProcess(_COMMAND, child.returncode, *exchange.result())


def serve() -> None:
    """The other end of `ask`."""
    files, sql, seconds, max_rows = pickle.load(sys.stdin.buffer)
    # With no handler the signal ends the process, even one whose parent is gone.
    signal.setitimer(signal.ITIMER_REAL, seconds)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # the limit is lower already, or this is macOS, which has none
        resource.setrlimit(resource.RLIMIT_DATA, (2 * SANDBOX_BYTES, 2 * SANDBOX_BYTES))
    try:
        reply = pickle.dumps(_answer(files, sql, max_rows))
    except (duckdb.OutOfMemoryException, MemoryError):
        reply = pickle.dumps(_OUT_OF_MEMORY)
    except (duckdb.Error, LosswatchError) as error:
        reply = pickle.dumps(str(error))
    sys.stdout.buffer.write(reply)


def _answer(files: Mapping[str, Sequence[str]], sql: str, max_rows: int) -> Answer:
    with open_tables(files, sandbox=True) as connection:
        result = connection.execute(one_query(connection, sql))
        rows = result.fetchmany(max_rows + 1)
        return Answer([column[0] for column in result.description], rows[:max_rows], len(rows) > max_rows)
