"""DuckDB connections: a plain one for the jobs, and one that shows a snapshot's tables."""

import atexit
import re
import secrets
import shutil
import tempfile
import weakref
from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack
from datetime import datetime
from functools import cache

import duckdb

from losswatch.sqlfiles import SqlFile, macros, macros_among
from losswatch.toolkits import registry
from losswatch.warehouse import schema
from losswatch.warehouse.snapshot import Snapshot

SANDBOX_BYTES = 1 << 30


def new_connection() -> duckdb.DuckDBPyConnection:
    """An empty database in memory that downloads nothing, prints nothing and spills to a private folder."""
    return _open(temp_directory=f"{_spill_folder()}/{secrets.token_hex(8)}")


def connect(snapshot: Snapshot, *, for_sql: str | None = None) -> duckdb.DuckDBPyConnection:
    """The snapshot's public tables and views. Their files stay readable for as long as the connection is referred to.

    No file is opened before a query uses its table. From S3 every table is downloaded first, unless `for_sql` is
    given: the connection then has only the tables and macros that this text names, directly or through a view.
    """
    with ExitStack() as stack:
        stack.enter_context(snapshot.pin())
        connection = open_tables(table_files(snapshot, for_sql), for_sql=for_sql)
        weakref.finalize(connection, stack.pop_all().close)
    return connection


def table_files(snapshot: Snapshot, for_sql: str | None = None) -> dict[str, list[str]]:
    """The local files of each public table, or of those that `for_sql` can use."""
    names = schema.tables().keys() if for_sql is None else _tables_named(for_sql)
    return {name: snapshot.local_paths(snapshot.parts(name)) for name in names}


def open_tables(
    files: Mapping[str, Sequence[str]], *, sandbox: bool = False, for_sql: str | None = None
) -> duckdb.DuckDBPyConnection:
    """A connection that shows `files` as public tables, in their declared types, with the shipped macros and views.

    A `sandbox` reaches no other file and no host. It still needs guard.py in front of it, as in `sandbox.ask`.
    """
    if sandbox:
        connection = _open(
            temp_directory="",
            memory_limit=f"{SANDBOX_BYTES}B",
            threads="2",
            python_enable_replacements="false",
        )
    else:
        connection = new_connection()
    define_macros(connection, for_sql)
    selects = {name: _table_select(schema.tables()[name], paths) for name, paths in files.items()}
    selects |= {name: view.file.text for name, view in schema.views().items()}
    for name, select in selects.items():
        connection.execute(f'create view "{name}" with (defer_binding) as\n{select}')
    if sandbox:
        # DuckDB checks a path both as the pattern that it is given and as the file that it finds.
        allowed = {spelling for paths in files.values() for path in paths for spelling in (path, _as_pattern(path))}
        connection.execute(f"set allowed_paths = [{', '.join(map(literal, allowed))}]")
        # A query can read settings, and this one begins as $HTTP_PROXY, password included.
        connection.execute("set http_proxy = ''")
        connection.execute("set enable_external_access = false; set lock_configuration = true")
    return connection


def parquet_select(local_paths: Sequence[str]) -> str:
    """A select of exactly these files: `*`, `?` and `[` in a path are no pattern, and `a=b` is no column."""
    files = ", ".join(literal(_as_pattern(path)) for path in local_paths)
    return f"select * from read_parquet([{files}], union_by_name = true, hive_partitioning = false)"


def padded_select(table: schema.Relation | None, local_paths: Sequence[str]) -> str:
    """The rows of these files, with each column of `table` that they lack. Empty if there is neither."""
    selects = [f"({table.empty})"] if table else []
    return " union all by name ".join(selects + ([parquet_select(local_paths)] if local_paths else []))


def literal(text: str) -> str:
    """`text` as an SQL string, for the places that take no parameter."""
    return "'" + text.replace("'", "''") + "'"


def constant(value: object) -> str:
    """A Python value as SQL. Binding it as a parameter would make DuckDB import pandas."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(constant, value))}]"
    types = {bool: "boolean", int: "bigint", float: "double", datetime: "timestamp"}
    return "null" if value is None else f"{literal(str(value))}::{types.get(type(value), 'varchar')}"


def assign(connection: duckdb.DuckDBPyConnection, name: str, value: object) -> None:
    """Makes `value` what SQL gets from getvariable(name)."""
    connection.execute(f'set variable "{name}" = {constant(value)}')


def define_macros(connection: duckdb.DuckDBPyConnection, for_sql: str | None = None) -> None:
    """Every macro, or those that `for_sql` can use."""
    wanted = macros().values() if for_sql is None else _macros_named(for_sql)
    connection.execute("\n".join(macro.text for macro in wanted))


def define_toolkit_views(connection: duckdb.DuckDBPyConnection, *names: str) -> None:
    """Shows models of the toolkits' data to this cursor. Only the queries that name them pay for reading the data."""
    for name in names:
        connection.execute(f'create temporary view if not exists "{name}" as\n{registry.models()[name].text}')


def _open(**settings: str) -> duckdb.DuckDBPyConnection:
    offline = {"autoinstall_known_extensions": "false", "autoload_known_extensions": "false"}
    connection = duckdb.connect(config={**offline, **settings})
    connection.execute("set enable_progress_bar = false")
    return connection


def _tables_named(sql: str) -> set[str]:
    words = _words(sql)
    return words.union(*(view.inputs for view in _views_among(words))) & schema.tables().keys()


def _macros_named(sql: str) -> list[SqlFile]:
    words = _words(sql)
    return macros_among(words.union(*(view.words for view in _views_among(words))))


def _views_among(names: Collection[str]) -> list[SqlFile]:
    """The views of these names, and those behind them."""
    named = [view.file for name, view in schema.views().items() if name in names]
    return [view for first in named for view in (first, *_views_among(first.inputs))]


def _words(sql: str) -> set[str]:
    return set(re.findall(r"\w+", sql.lower()))


def _table_select(table: schema.Relation, local_paths: Sequence[str]) -> str:
    return table.typed(f"({padded_select(table, local_paths)})") if local_paths else table.empty


def _as_pattern(path: str) -> str:
    return re.sub(r"[*?\[]", r"[\g<0>]", path)


@cache
def _spill_folder() -> str:
    folder = tempfile.mkdtemp(prefix="losswatch-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
