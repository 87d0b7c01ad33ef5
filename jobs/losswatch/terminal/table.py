"""Rows as aligned columns. A pipe gets every cell whole on one line, and a terminal gets what fits its width."""

import sys
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from itertools import accumulate, chain, islice, zip_longest
from typing import Any

import typer
from rich.cells import cell_len

from losswatch.display import as_json, printable

Row = Sequence[Any]

_GAP = "  "
_ROWS_MEASURED = 1000  # later rows stream, and a longer cell among them shifts its own line only
_MOST_RECORDS = 3
_NARROWEST_TEXT = 24


@dataclass
class _Column:
    name: str
    numeric: bool
    decimals: int  # characters from the decimal point on
    width: int = 0

    def text(self, value: Any) -> str:
        text = cell(value)
        return text + " " * (self.decimals - _decimals(text)) if self.decimals else text

    def pad(self, text: str) -> str:
        room = " " * (self.width - _width(text))
        return room + text if self.numeric else text + room


def cell(value: Any) -> str:
    """A value on one line. NULL is empty, and floats have six significant digits."""
    if value is None:
        return ""
    if isinstance(value, float):
        return f"{value:.0f}" if 1e5 <= abs(value) < 1e15 else f"{value:.6g}"
    if isinstance(value, list | tuple):
        return ", ".join(f"[{cell(item)}]" if isinstance(item, list | tuple) else cell(item) for item in value)
    if isinstance(value, bool | dict):
        return as_json(value)
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds")
    return printable(str(value)).replace("\t", " ")


def write_table(names: Sequence[str], rows: Iterable[Row], indent: str = "", room: int | None = None) -> list[str]:
    """Returns the names of the columns that a terminal `room` characters wide had no room for."""
    rows = iter(rows)
    first = list(islice(rows, _ROWS_MEASURED))
    columns = [_measured(name, [row[position] for row in first]) for position, name in enumerate(names)]
    shown = _fitted(columns, room - len(indent)) if room else columns
    if room and len(shown) < len(columns) and 0 < len(first) <= _MOST_RECORDS:
        _write_records(columns, first, room)
        return []
    typer.secho(indent + _line(shown, [column.name for column in shown]), bold=True)
    for row in chain(first, rows):
        texts = [column.text(value) for column, value in zip(shown, row, strict=False)]
        for line in _wrapped(shown, texts) if room else [texts]:
            sys.stdout.write(indent + _line(shown, line) + "\n")
    return [column.name for column in columns[len(shown) :]]


def _width(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def _decimals(number: str) -> int:
    return len(number) - number.index(".") if "." in number and "e" not in number else 0


def _measured(name: str, values: list[Any]) -> _Column:
    kinds = {type(value) for value in values if value is not None}
    numeric = bool(kinds) and kinds <= {int, float, Decimal}
    column = _Column(cell(name), numeric, max(_decimals(cell(value)) for value in values) if numeric else 0)
    column.width = max(map(_width, [column.name, *map(column.text, values)]))
    return column


def _fitted(columns: list[_Column], room: int) -> list[_Column]:
    """The leading columns that fit once long texts wrap, with the widest texts narrowed until they do."""
    floor = max(_NARROWEST_TEXT, room // 4)
    least = [c.width if c.numeric else min(c.width, max(floor, _width(c.name))) for c in columns]
    ends = accumulate(width + len(_GAP) for width in least)
    shown = columns[: max(sum(end - len(_GAP) <= room for end in ends), 1)]
    for column, narrowest in zip(shown, least, strict=False):
        column.width = min(column.width, max(room, narrowest))
    for _ in range(sum(column.width + len(_GAP) for column in shown) - len(_GAP) - room):
        if roomy := [column for column, narrowest in zip(shown, least, strict=False) if column.width > narrowest]:
            max(roomy, key=lambda column: column.width).width -= 1
    return shown


def _wrapped(columns: list[_Column], texts: list[str]) -> Iterable[Sequence[str]]:
    def lines(column: _Column, text: str) -> list[str]:
        if column.numeric or _width(text) <= column.width:
            return [text]
        # textwrap counts characters, of which some take two cells.
        return textwrap.wrap(text, max(column.width // (1 if _width(text) == len(text) else 2), 1)) or [""]

    return zip_longest(*map(lines, columns, texts), fillvalue="")


def _line(columns: list[_Column], texts: Sequence[str]) -> str:
    return _GAP.join(map(_Column.pad, columns, texts)).rstrip()


def _write_records(columns: list[_Column], rows: list[Row], room: int) -> None:
    label_width = max(_width(column.name) for column in columns)
    pair = [_Column("", False, 0, label_width), _Column("", False, 0, max(room - label_width - len(_GAP), 1))]
    for number, row in enumerate(rows):
        if number:
            print()
        for column, value in zip(columns, row, strict=True):
            for line in _wrapped(pair, [column.name, cell(value)]):
                print(_line(pair, line))
