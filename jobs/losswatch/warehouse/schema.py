"""The public tables and views with their descriptions, read from sql/tables/ and sql/views/."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from losswatch.sqlfiles import SqlFile, shipped

# A long description goes on in comment lines below its column.
_DESCRIPTION = r"-- (?P<description>.+(\n +--.+)*)"
_TABLE_COLUMN = re.compile(rf"^ +(?P<name>\w+) (?P<type>[\w\[\]]+),? +{_DESCRIPTION}", re.MULTILINE)
_VIEW_COLUMN = re.compile(rf"^ +.*?(?P<name>\w+),?  {_DESCRIPTION}", re.MULTILINE)


@dataclass(frozen=True)
class Column:
    name: str
    type: str | None  # None in a view, where DuckDB works it out
    description: str


@dataclass(frozen=True)
class Relation:
    name: str
    description: str
    columns: tuple[Column, ...]
    file: SqlFile

    @property
    def empty(self) -> str:
        """A select of this table's columns with no rows."""
        return "select " + ", ".join(f'null::{c.type} as "{c.name}"' for c in self.columns) + " where false"

    def typed(self, source: str, but: Collection[str] = ()) -> str:
        """A select of this table's columns from `source`, in their declared order and, but for some, types."""
        casts = (f'"{c.name}"' if c.name in but else f'"{c.name}"::{c.type} as "{c.name}"' for c in self.columns)
        return f"select {', '.join(casts)} from {source}"


@cache
def tables() -> dict[str, Relation]:
    return {name: _relation(file, _TABLE_COLUMN) for name, file in shipped("tables").items()}


@cache
def views() -> dict[str, Relation]:
    """Views over the tables. A column that a view passes through by `*` is described in its table."""
    return {name: _relation(file, _VIEW_COLUMN) for name, file in shipped("views").items()}


def _relation(file: SqlFile, column: re.Pattern[str]) -> Relation:
    found = (match.groupdict() for match in column.finditer(file.text))
    columns = tuple(Column(one["name"], one.get("type"), re.sub(r"\n +--", "", one["description"])) for one in found)
    description = " ".join(line for line in file.header if not line.startswith("materialized:"))
    return Relation(file.name, description, columns, file)
