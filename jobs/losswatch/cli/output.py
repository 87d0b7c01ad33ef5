"""Prints data to stdout and messages to stderr. Text from logs never reaches either as anything but text."""

from __future__ import annotations

import csv
import json
import math
import re
import sys
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from losswatch.cli.options import Format

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection
    from rich.console import Console

# Control characters, and the marks that reorder a line's text.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_FORMULA = re.compile(r"\s*[=+\-@](?![\d.]+(e[-+]?\d+)?$)")
_NOT_FINITE = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}
_ROWS_PER_FETCH = 10_000


def printable(text: str) -> str:
    """`text` with whatever a terminal would act on spelled out."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def spreadsheet_safe(value: Any) -> Any:
    """A CSV cell. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    if isinstance(value, list | dict):
        return json.dumps(_jsonable(value), default=str)
    if isinstance(value, str):
        return printable(f"'{value}" if _FORMULA.match(value) else value)
    return value


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def console() -> Console:
    """A console for stdout that reads no markup in what it prints."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False)


def print_rows(result: DuckDBPyConnection, format: Format) -> None:
    """Prints the rows of an executed statement. JSON and CSV stream."""
    names = [column[0] for column in result.description]
    writers = {Format.json: _write_json, Format.csv: _write_csv, Format.table: _write_table}
    writers[format](names, _rows(result))


def _rows(result: DuckDBPyConnection) -> Iterator[Sequence[Any]]:
    while rows := result.fetchmany(_ROWS_PER_FETCH):
        yield from rows


def _jsonable(value: Any) -> Any:
    if isinstance(value, float) and not math.isfinite(value):
        return _NOT_FINITE[str(value)]
    if isinstance(value, list | tuple):
        return [_jsonable(item) for item in value]
    if isinstance(value, dict):
        return {key: _jsonable(item) for key, item in value.items()}
    return value


def _write_json(names: list[str], rows: Iterator[Sequence[Any]]) -> None:
    separator = "\n"
    sys.stdout.write("[")
    for row in rows:
        sys.stdout.write(separator + json.dumps(dict(zip(names, _jsonable(row), strict=True)), default=str))
        separator = ",\n"
    sys.stdout.write("\n]\n")


def _write_csv(names: list[str], rows: Iterator[Sequence[Any]]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(spreadsheet_safe, names))
    writer.writerows(map(spreadsheet_safe, row) for row in rows)


def _cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, list):
        return ", ".join(map(_cell, value))
    return f"{value:.6g}" if isinstance(value, float) else printable(str(value))


def _write_table(names: list[str], rows: Iterator[Sequence[Any]]) -> None:
    cells = [[printable(name) for name in names], *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        print("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip())
