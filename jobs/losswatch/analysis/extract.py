"""Copies of runs in memory, where any query about them is quick however large their warehouse is."""

from collections.abc import Collection, Sequence

from duckdb import DuckDBPyConnection

from losswatch.warehouse import schema
from losswatch.warehouse.connect import constant, open_tables, parquet_select
from losswatch.warehouse.snapshot import Snapshot


def empty_extract() -> DuckDBPyConnection:
    """A database with the public tables, empty, and the views and macros."""
    connection = open_tables({})
    for table in schema.tables().values():
        connection.execute(table.file.text)
    return connection


def copy_runs(
    connection: DuckDBPyConnection, snapshot: Snapshot, run_ids: Sequence[str] | None = None, only: Collection[str] = ()
) -> None:
    """Adds the rows of these runs, or with no ids the whole snapshot. With `only`, to those tables alone."""
    condition = "true" if run_ids is None else f"run_id in ({', '.join(map(constant, run_ids))})"
    with snapshot.pin():
        for name, table in schema.tables().items():
            if only and name not in only:
                continue
            of_runs = any(column.name == "run_id" for column in table.columns)
            if (of_runs or run_ids is None) and (paths := snapshot.local_paths(snapshot.parts(name))):
                connection.execute(f'insert into "{name}" by name {parquet_select(paths)} where {condition}')
