"""Runs the queries of sql/nightly/."""

from typing import Any

from losswatch.sqlfiles import shipped
from losswatch.warehouse.connect import connect, constant, records
from losswatch.warehouse.store import Snapshot


def query(snapshot: Snapshot, name: str, **variables: object) -> list[dict[str, Any]]:
    select = shipped("nightly")[name].text
    with connect(snapshot, for_sql=select) as connection:
        for variable, value in variables.items():
            connection.execute(f'set variable "{variable}" = {constant(value)}')
        return records(connection.execute(select))
