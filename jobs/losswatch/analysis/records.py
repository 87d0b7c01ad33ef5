"""Runs shipped SQL with values for its `$names`, and gives the rows as dictionaries."""

import re
from collections.abc import Mapping
from typing import Any

from duckdb import DuckDBPyConnection

from losswatch.sqlfiles import shipped
from losswatch.warehouse.connect import connect, constant
from losswatch.warehouse.snapshot import Snapshot

Record = dict[str, Any]

_REFERENCE = re.compile(r"--.*|'[^']*'|\$(\w+)")


def with_values(sql: str, values: Mapping[str, object]) -> str:
    """Shipped SQL with each `$name` replaced by a constant, which DuckDB can use to skip files."""
    return _REFERENCE.sub(lambda match: constant(values[match[1]]) if match[1] else match[0], sql)


def shipped_sql(file: str, /, **values: object) -> str:
    """The statement in sql/`file`.sql, ready to run."""
    return with_values(_text(file), values)


def connect_for(snapshot: Snapshot, file: str) -> DuckDBPyConnection:
    """A connection with only the tables that sql/`file`.sql uses."""
    return connect(snapshot, for_sql=_text(file))


def records(connection: DuckDBPyConnection, sql: str) -> list[Record]:
    result = connection.execute(sql)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def shipped_records(connection: DuckDBPyConnection, file: str, /, **values: object) -> list[Record]:
    return records(connection, shipped_sql(file, **values))


def stored_records(snapshot: Snapshot, file: str, /, **values: object) -> list[Record]:
    with connect_for(snapshot, file) as connection:
        return shipped_records(connection, file, **values)


def _text(file: str) -> str:
    folder, name = file.split("/")
    return shipped(folder)[name].text
