"""The public tables and views with their descriptions, read from sql/tables/ and sql/views/."""

import re
from dataclasses import dataclass
from functools import cache

from losswatch.sqlfiles import SqlFile, shipped

_TABLE_COLUMN = re.compile(r"^ +(\w+) ([\w\[\]]+),? +-- (.+)$", re.MULTILINE)
_VIEW_COLUMN = re.compile(r"^ +.*?(\w+),?  -- (.+)$", re.MULTILINE)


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

    def typed(self, source: str) -> str:
        """A select of this table's columns from `source`, in their declared order and types."""
        casts = ", ".join(f'"{column.name}"::{column.type} as "{column.name}"' for column in self.columns)
        return f"select {casts} from {source}"


@cache
def tables() -> dict[str, Relation]:
    return {
        name: Relation(name, " ".join(file.header), tuple(Column(*c) for c in _TABLE_COLUMN.findall(file.text)), file)
        for name, file in shipped("tables").items()
    }


@cache
def views() -> dict[str, Relation]:
    """Views over the tables. A column that a view passes through by `*` is described in its table."""
    return {
        name: Relation(
            name, " ".join(file.header), tuple(Column(c, None, d) for c, d in _VIEW_COLUMN.findall(file.text)), file
        )
        for name, file in shipped("views").items()
    }
