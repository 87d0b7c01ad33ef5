"""Prints data to stdout and messages to stderr. Text from logs never reaches either as anything but text."""

from __future__ import annotations

import csv
import errno
import io
import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from itertools import chain, count
from typing import TYPE_CHECKING, Any

from losswatch.display import as_json, counted, printable, spreadsheet_safe
from losswatch.errors import LosswatchError

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

Row = Sequence[Any]

_ROWS_PER_FETCH = 2048
_PLAIN_TYPES = {int, float, type(None)}
_CLOSED_PIPE_STATUS = 141  # what a shell reports for a tool that SIGPIPE ended


class Format(StrEnum):
    table = "table"
    json = "json"
    csv = "csv"


def terminal_width() -> int | None:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def say(*lines: str) -> None:
    """Each argument is one line, whatever the names in it hold."""
    print("\n".join(map(printable, lines)), file=sys.stderr)


def say_error(error: LosswatchError, prefix: str = "losswatch: ") -> None:
    """An error that has several arguments takes a line for each."""
    first, *others = map(str, error.args)
    say(prefix + first, *others)


@contextmanager
def tolerant_stdout() -> Iterator[None]:
    """Escapes what the locale cannot encode, and ends quietly when the reader goes away, as `head` does."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except (OSError, SystemExit) as ending:
        # Typer turns a broken pipe into status 1, which here means that --fail-on was met.
        code = getattr(ending.__context__ if isinstance(ending, SystemExit) else ending, "errno", None)
        if code not in (errno.EPIPE, errno.ENOSPC):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if code == errno.ENOSPC:
            raise LosswatchError("The disk is full, so the output is incomplete. Free some space.") from None
        sys.exit(_CLOSED_PIPE_STATUS)


def print_rows(result: DuckDBPyConnection, format: Format) -> None:
    """Streams the rows of an executed statement."""
    fetched = chain([result.fetchmany(_ROWS_PER_FETCH)], iter(lambda: result.fetchmany(_ROWS_PER_FETCH), []))
    write_rows([column[0] for column in result.description], chain.from_iterable(fetched), format)


def write_rows(names: Sequence[str], rows: Iterable[Row], format: Format) -> None:
    {Format.json: _write_json, Format.csv: _write_csv, Format.table: print_table}[format](names, rows)


def print_table(names: Sequence[str], rows: Iterable[Row], indent: str = "") -> None:
    from losswatch.terminal.table import write_table

    if hidden := write_table(names, rows, indent, terminal_width()):
        say(f"No room for {counted(len(hidden), 'more column')} ({', '.join(hidden)}). Pipe into `less -S` to see all.")


def _distinct(names: Sequence[str]) -> list[str]:
    """A repeated name gets a number, as in DuckDB's own files: step, step_1."""
    keys: list[str] = []
    for name in names:
        numbered = (f"{name}_{number}" for number in count(1))
        keys.append(next(key for key in numbered if key not in {*keys, *names}) if name in keys else name)
    return keys


def _write_json(names: Sequence[str], rows: Iterable[Row]) -> None:
    keys, separator = _distinct(names), "\n"
    sys.stdout.write("[")
    for row in rows:
        sys.stdout.write(separator + as_json(dict(zip(keys, row, strict=True))))
        separator = ",\n"
    sys.stdout.write("\n]\n")


def _write_csv(names: Sequence[str], rows: Iterable[Row]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(spreadsheet_safe, _distinct(names)))
    writer.writerows([cell if type(cell) in _PLAIN_TYPES else spreadsheet_safe(cell) for cell in row] for row in rows)
