"""The DuckDB instance in which one process runs the stages of one job."""

from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from losswatch.errors import LosswatchError
from losswatch.warehouse.connect import define_macros, new_connection

_MOST_THREADS, _MB_PER_THREAD = 8, 600
# DuckDB's other optimizers make no stage faster on large inputs, and on small ones they add a fifth to its time.
_OPTIMIZERS = (
    *("filter_pushdown", "unused_columns", "cte_inlining", "column_lifetime", "common_subexpressions"),
    *("join_order", "build_side_probe_side", "join_filter_pushdown"),
)
_opened: dict[str, duckdb.DuckDBPyConnection] = {}


@contextmanager
def job_database(job: str, *, driver: bool = False) -> Iterator[duckdb.DuckDBPyConnection]:
    """Tasks in the driver's process share its instance, and so its memory limit. An executor's task has one core.

    Past the limit DuckDB spills to the temporary folder.
    """
    try:
        if job in _opened:
            yield _opened[job]
            return
        with new_connection() as database:
            threads = _cores(database) if driver else 1
            database.execute(f"set threads = {threads}; set memory_limit = '{_MB_PER_THREAD * max(threads, 2)}MB'")
            limit_optimizers(database)
            define_macros(database)
            if driver:
                _opened[job] = database
            try:
                yield database
            except BaseException:
                # After Ctrl-C, DuckDB's threads go on with the statement, and closing would wait for them.
                database.interrupt()
                raise
            finally:
                _opened.pop(job, None)
    except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
        raise LosswatchError(
            f"Nothing was committed: {str(error).splitlines()[0]}. "
            "Check the free space of the warehouse and of the temporary folder (TMPDIR)."
        ) from error


@contextmanager
def shared_with_tasks(database: duckdb.DuckDBPyConnection, tasks: int) -> Iterator[None]:
    """A thread that sends DuckDB a statement works on it too, so each task at work takes the place of one thread."""
    threads = _cores(database)
    database.execute(f"set threads = {max(threads - max(tasks - 1, 0), 1)}")
    yield
    database.execute(f"set threads = {threads}")


def limit_optimizers(database: duckdb.DuckDBPyConnection) -> None:
    others = [name for (name,) in database.execute("from duckdb_optimizers()").fetchall() if name not in _OPTIMIZERS]
    database.execute(f"set disabled_optimizers = '{','.join(others)}'")


def _cores(database: duckdb.DuckDBPyConnection) -> int:
    ((threads,),) = database.execute("select current_setting('threads')").fetchall()
    return min(threads, _MOST_THREADS)
