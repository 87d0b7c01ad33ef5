"""One version of the warehouse, and the queries in sql/ that the pages ask of it."""

from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.resources import files
from typing import Any

import pyarrow as pa
import streamlit as st
from duckdb import DuckDBPyConnection

from losswatch.analysis.records import Record, shipped_records, with_values
from losswatch.sqlfiles import read_folder
from losswatch.warehouse.connect import connect
from losswatch.warehouse.store import Snapshot, Warehouse

QUERIES = read_folder(files(__package__) / "sql")
# Beyond this DuckDB spills to disk.
_MEMORY = "400MB"
# These are small, but have a file in every shard, and each query that named them would open all of those.
_HELD_TABLES = ("attempts", "settings", "changes")


@dataclass(frozen=True)
class Data:
    warehouse: Warehouse
    snapshot: Snapshot
    connection: DuckDBPyConnection
    temporary: bool

    def cursor(self) -> DuckDBPyConnection:
        """A connection for one thread, with variables of its own."""
        return self.connection.cursor()

    def table(self, query: str, **inputs: object) -> pa.Table:
        """Runs a file of sql/. An Arrow table among `inputs` is a relation there, and anything else is a $parameter."""
        with self.cursor() as cursor:
            for name in [name for name, value in inputs.items() if isinstance(value, pa.Table)]:
                cursor.register(name, inputs.pop(name))
            return cursor.sql(with_values(QUERIES[query].text, inputs)).to_arrow_table()

    def rows(self, query: str, **inputs: object) -> list[Record]:
        return self.table(query, **inputs).to_pylist()

    def shared(self, file: str, **values: object) -> list[Record]:
        """Runs a query that the command line uses too, such as summary/totals."""
        with self.cursor() as cursor:
            return shipped_records(cursor, file, **values)

    @property
    def compared(self) -> bool:
        """False in format 1, which has no tasks, costs or incidents."""
        return bool(self.snapshot.parts("profiles"))


def latest(warehouse: Warehouse, temporary: bool) -> Data:
    snapshot = warehouse.snapshot()
    return Data(warehouse, snapshot, _connection(snapshot.location, snapshot.stamp, snapshot), temporary)


def per_version(entries: int) -> Any:
    """Caches a function of a `Data` until the warehouse changes."""
    keys: Any = {Data: lambda data: (data.snapshot.location, data.snapshot.stamp)}
    return st.cache_resource(max_entries=entries, show_spinner=False, hash_funcs=keys)


def utc_now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)


@st.cache_resource(max_entries=1, show_spinner=False)
def _connection(location: str, stamp: str, _snapshot: Snapshot) -> DuckDBPyConnection:
    connection = connect(_snapshot)
    connection.execute(f"set memory_limit = '{_MEMORY}'; set global parquet_metadata_cache = true")
    for name in _HELD_TABLES:
        connection.execute(
            f"create table held_{name} as from {name}; create or replace view {name} as from held_{name}"
        )
    return connection
