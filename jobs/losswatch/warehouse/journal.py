"""Rows appended without the writer's lock: each append is one small file, which a later commit takes in."""

import json
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path

import duckdb

from losswatch.warehouse import schema
from losswatch.warehouse.connect import literal, new_connection, parquet_select


def write_entry(table: str, rows: Sequence[Mapping[str, object]], target: Path) -> None:
    """Writes `rows` as Parquet in the table's declared types. A column that a row leaves out is NULL."""
    if table not in schema.tables():
        raise ValueError(f"{table} is not declared in sql/tables/")
    types = {column.name: column.type for column in schema.tables()[table].columns}
    if unknown := {key for row in rows for key in row} - types.keys():
        raise ValueError(f"{table} has no column {', '.join(sorted(unknown))}")
    # JSON, because binding Python values makes DuckDB import pandas. A file name can hold bytes that are not text.
    whole_rows = [dict.fromkeys(types) | dict(row) for row in rows]
    text = json.dumps(whole_rows, default=_as_text, ensure_ascii=False).encode(errors="replace")
    structs = f"from_json_strict({literal(text.decode())}, {literal(json.dumps([types]))})"
    _write(f"select unnest(r) from (select unnest({structs}) as r)", target)


def merge(local_paths: Sequence[str], target: Path) -> None:
    """Writes the rows of several files as one, keeping columns that this release does not know."""
    _write(parquet_select(local_paths), target)


def _write(select: str, target: Path) -> None:
    with new_connection() as connection:
        try:
            connection.execute(f"copy ({select}) to {literal(str(target))} (format parquet, compression zstd)")
        except duckdb.IOException as error:
            raise OSError(str(error)) from error


def _as_text(value: object) -> str:
    if isinstance(value, datetime) and value.tzinfo:
        value = value.astimezone(UTC).replace(tzinfo=None)
    return str(value)
