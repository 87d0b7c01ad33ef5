"""Which tables cannot be made again, and which columns the parts of each format must have."""

from functools import cache
from importlib.resources import files

from losswatch.warehouse import schema

SOURCES = "index_sources"
FORGOTTEN = "index_forgotten"
APPENDED_TABLES = frozenset({"acknowledgements", "alerts", "nights"})
# Small tables that neither logs nor raw rows can give back. Each of their parts has a spare copy.
# `runs` and `attempts` are made again, but from their own last rows too, so that a run keeps its id.
KEPT = frozenset({SOURCES, FORGOTTEN, "sightings", "runs", "attempts", *APPENDED_TABLES})


def is_raw(table: str) -> bool:
    return table.startswith("raw_")


def required_columns(table: str, format_version: int) -> list[str]:
    """A public column that came after format 1 is not required: it reads as NULL until its row is written again."""
    released = format_1_columns().get(table, [])
    if format_version == 1:
        return released
    if table in schema.tables():
        return [column.name for column in schema.tables()[table].columns if column.name in released]
    return raw_columns().get(table, released)


def raw_columns() -> dict[str, list[str]]:
    from losswatch.read.rows import SCHEMAS

    return {f"raw_{name}": columns.names for name, columns in SCHEMAS.items()}


@cache
def format_1_columns() -> dict[str, list[str]]:
    lines = files("losswatch.warehouse").joinpath("format_1.tsv").read_text().splitlines()
    return {table: columns for table, *columns in map(str.split, lines)}
