"""DuckDB connections: a plain one for the jobs, and one that shows a snapshot's tables."""

import atexit
import re
import secrets
import shutil
import tempfile
from collections.abc import Sequence
from functools import cache

import duckdb

from losswatch.sqlfiles import shipped
from losswatch.warehouse import schema
from losswatch.warehouse.snapshot import Snapshot


def new_connection() -> duckdb.DuckDBPyConnection:
    """An empty database in memory that downloads nothing, prints nothing and spills to a private folder."""
    connection = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "temp_directory": f"{_spill_folder()}/{secrets.token_hex(8)}",
        }
    )
    connection.execute("set enable_progress_bar = false")
    return connection


def connect(snapshot: Snapshot, *, sandbox: bool = False) -> duckdb.DuckDBPyConnection:
    connection = new_connection()
    for name, table in schema.tables().items():
        empty = "select " + ", ".join(f'null::{c.type} as "{c.name}"' for c in table.columns) + " where false"
        paths = snapshot.local_paths(snapshot.parts(name))
        select = table.typed(f"({empty} union all by name {parquet_select(paths)})") if paths else empty
        connection.execute(f'create view "{name}" as {select}')
    for macros in shipped("macros").values():
        connection.execute(macros.text)
    for name, view in schema.views().items():
        connection.execute(f'create view "{name}" as\n{view.file.text}')
    return connection


def parquet_view(
    connection: duckdb.DuckDBPyConnection, name: str, local_paths: Sequence[str], empty_select: str
) -> None:
    """Shows Parquet files as the view `name`. It has every column of `empty_select`, whatever the files lack."""
    select = f"select * from ({empty_select}) where false"
    if local_paths:
        select += f" union all by name {parquet_select(local_paths)}"
    connection.execute(f'create or replace view "{name}" as {select}')


def parquet_select(local_paths: Sequence[str]) -> str:
    """A select of exactly these files: `*`, `?` and `[` in a path are no pattern, and `a=b` is no column."""
    files = ", ".join(literal(re.sub(r"[*?\[]", r"[\g<0>]", path)) for path in local_paths)
    return f"select * from read_parquet([{files}], union_by_name = true, hive_partitioning = false)"


def literal(text: str) -> str:
    """`text` as an SQL string, for the places that take no parameter."""
    return "'" + text.replace("'", "''") + "'"


@cache
def _spill_folder() -> str:
    folder = tempfile.mkdtemp(prefix="losswatch-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
