"""Rows as dictionaries, from shipped SQL."""

from typing import Any

from duckdb import DuckDBPyConnection

from losswatch.analysis.queries import with_values
from losswatch.sqlfiles import shipped

Record = dict[str, Any]


def records(connection: DuckDBPyConnection, sql: str) -> list[Record]:
    result = connection.execute(sql)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def shipped_records(connection: DuckDBPyConnection, file: str, **values: object) -> list[Record]:
    """The rows of sql/`file`.sql, with `values` for its $names."""
    folder, name = file.split("/")
    return records(connection, with_values(shipped(folder)[name].text, values))
