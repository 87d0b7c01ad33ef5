"""What a log held when it was ingested. The tables that tell are private, so front ends ask here."""

from typing import NamedTuple

from losswatch.sqlfiles import shipped
from losswatch.warehouse.connect import assign, connect, parquet_select
from losswatch.warehouse.snapshot import Snapshot
from losswatch.warehouse.tables import SOURCES


class Reading(NamedTuple):
    kind: str
    digest: str
    digested_bytes: int


def readings(snapshot: Snapshot, path: str, run_id: str) -> list[Reading]:
    """Each reading of `path` that the run can have come from."""
    select = shipped("readings")["of_run"].text
    with connect(snapshot, for_sql=select) as connection:
        for table in (SOURCES, "index_launches"):
            connection.execute(f"create view {table} as {parquet_select(snapshot.local_paths(snapshot.parts(table)))}")
        assign(connection, "path", path)
        assign(connection, "run", run_id)
        return [Reading(*row) for row in connection.execute(select).fetchall()]
