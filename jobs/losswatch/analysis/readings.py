"""What a log held when it was ingested. Only the private index knows, so front ends ask here."""

from duckdb import DuckDBPyConnection

from losswatch.analysis.records import shipped_sql
from losswatch.warehouse.connect import parquet_select
from losswatch.warehouse.snapshot import Snapshot


def readings(cursor: DuckDBPyConnection, snapshot: Snapshot, path: str, run_id: str) -> list[tuple[str, str, int]]:
    """The kind, digest and size of each reading of `path` that the run can have come from."""
    for table in ("index_sources", "index_launches"):
        paths = snapshot.local_paths(snapshot.parts(table))
        cursor.execute(f"create or replace temporary view {table} as {parquet_select(paths)}")
    return cursor.execute(shipped_sql("story/readings", path=path, run=run_id)).fetchall()
