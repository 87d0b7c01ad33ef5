"""Small commits whose result can be checked, and processes that make them."""

import errno
import fcntl
import multiprocessing
import os
import re
import resource
import signal
import sys
from itertools import count
from pathlib import Path

import duckdb

from losswatch.errors import LosswatchError
from losswatch.warehouse.connect import connect, literal
from losswatch.warehouse.layout import original_path
from losswatch.warehouse.location import resolve
from losswatch.warehouse.store import Warehouse

TABLES = ("runs", "steps")
FAULT_SURVIVED = 10  # the exit status of a writer that met its fault and still committed

# Forking from a clean server is as safe as spawning, and spares each process the imports.
_processes = multiprocessing.get_context("forkserver")
_processes.set_forkserver_preload(["duckdb", "boto3", "pytest", "losswatch.warehouse.store", __name__])


def store(transaction, table, select):
    file = transaction.scratch / "part.parquet"
    rows = duckdb.execute(f"copy ({select}) to {literal(str(file))}").fetchone()[0]
    return transaction.store(table, "shard", file, rows)


def stage(transaction):
    """Replaces both tables with one row that holds the next number, which the state holds too."""
    number = transaction.state["number"] = transaction.state.get("number", 0) + 1
    for table in TABLES:
        for part in transaction.parts(table):
            transaction.drop(part)
        store(transaction, table, f"select 'run' as run_id, {number} as line")


def advance(warehouse, purge=False):
    with warehouse.transaction() as transaction:
        stage(transaction)
        return transaction.commit(purge=purge)


def numbers(connection):
    return [line for table in TABLES for (line,) in connection.execute(f"select line from {table}").fetchall()]


def whole_number(warehouse):
    """The number of the latest commit, after checking that all of that commit is visible and nothing else."""
    snapshot = warehouse.snapshot()
    number = snapshot.state.get("number", 0)
    assert numbers(connect(snapshot)) == ([number, number] if number else [])
    return number


def notes(warehouse):
    return [text for (text,) in connect(warehouse.snapshot()).execute("select text from events order by 1").fetchall()]


def stored(warehouse):
    """Every file that is there, bookkeeping aside. A spare counts as its part."""
    from pyarrow.fs import FileSelector

    file_system, root = resolve(warehouse.location)
    files = file_system.get_file_info(FileSelector(root, recursive=True))
    paths = {original_path(file.path.removeprefix(f"{root}/")) for file in files if file.is_file}
    return {
        path
        for path in paths - {"manifest.json", "losswatch.lock"}
        if not path.startswith(("_readers/", "_commits/", "_writers/"))
    }


def listed(warehouse):
    manifest = warehouse.snapshot().manifest
    return {file.path for file in manifest.parts + manifest.retired}


def contents(folder):
    return {file: file.is_file() and file.read_bytes() for file in Path(folder).rglob("*")}


def start(work, *arguments):
    process = _processes.Process(target=_run, args=(dict(os.environ), work, arguments), daemon=True)
    process.start()
    return process


def exit_status(process):
    process.join(120)
    return process.exitcode


def _run(environment, work, arguments):
    os.environ.clear()
    os.environ.update(environment)
    try:
        work(*arguments)
    except LosswatchError as error:
        sys.exit(error.exit_status)


def advance_often(location, name, times):
    warehouse = Warehouse(location)
    for turn in range(times):
        advance(warehouse)
        warehouse.append("events", [{"text": f"{name}{turn}"}])


def advance_with_fault(location, moment, fault):
    """Appends and commits. The file operation or request numbered `moment` is killed, or finds the disk full."""
    calls = count()
    reached = []

    def interfere(event, arguments):
        if _is_write(location, event, arguments) and next(calls) == moment:
            reached.append(moment)
            if fault == "kill":
                os.kill(os.getpid(), signal.SIGKILL)
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    warehouse = Warehouse(location)
    sys.addaudithook(interfere)
    warehouse.append("events", [{"text": f"note {moment}"}])
    advance(warehouse)
    sys.exit(FAULT_SURVIVED if reached else 0)


def _is_write(location, event, arguments):
    """Whether an audit event changes the warehouse. A kill anywhere else leaves what a kill at the next one does."""
    if location.startswith("s3://"):
        return event == "http.client.send" and str(arguments[1]).startswith(("b'PUT ", "b'POST "))
    if event in ("os.mkdir", "os.remove") and os.path.isabs(path := arguments[0]):  # noqa: PTH117
        return location in str(path) and Path(path).exists() == (event == "os.remove")
    if event == "open" and "/_commits/" in str(arguments[0]):
        return False  # a draft, which the next event names
    changes = event in ("os.mkdir", "os.link", "os.rename", "os.remove", "os.rmdir") or (
        event == "open" and arguments[1] != "r"
    )
    return event == "os.truncate" or (changes and location in str(arguments))


def commit_within_file_size(location, limit):
    """Every write past `limit` bytes fails in the kernel, part-way through, as on a full disk."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
    with Warehouse(location).transaction() as transaction:
        transaction.state["padding"] = "x" * 20_000
        transaction.commit()


def die_before_commit(location):
    with Warehouse(location).transaction() as transaction:
        for table in ("raw_progress", "index_sources", "alerts"):
            store(transaction, table, "select 1 as source")
        (transaction.scratch / "unfinished").touch()
        os.kill(os.getpid(), signal.SIGKILL)


def race_without_lock(location, name, times):
    """Tries until it has committed `times` times."""
    fcntl.flock = lambda *arguments: None
    warehouse, done = Warehouse(location), 0
    while done < times:
        try:
            advance(warehouse)
        except LosswatchError as error:
            assert re.search("Another writer changed|changed while it was being read", str(error)), error
        else:
            warehouse.append("events", [{"text": f"{name}{done}"}])
            done += 1
