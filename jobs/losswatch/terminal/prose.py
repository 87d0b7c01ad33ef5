"""Numbers, durations and paragraphs for people."""

import math
import textwrap

import typer

from losswatch.display import file_and_line, printable, short_path
from losswatch.terminal.output import terminal_width

SEVERITY_COLOURS = {"critical": "red", "warning": "yellow", "info": "cyan"}

_WIDEST = 120
_NARROWEST = 50


def page_width() -> int | None:
    """None in a pipe, where each paragraph stays on one line for grep."""
    columns = terminal_width()
    return columns and min(max(columns, _NARROWEST), _WIDEST)


def number(value: float) -> str:
    """Four significant digits, or every whole one."""
    return f"{value:,.0f}" if math.isfinite(value) and 1000 <= abs(value) < 1e15 else f"{value:.4g}"


def duration(hours: float) -> str:
    seconds = hours * 3600
    if seconds < 100:
        return f"{seconds:.2g} s" if seconds < 10 else f"{seconds:.0f} s"
    if hours < 1.5:
        return f"{seconds / 60:.1f} min" if seconds < 600 else f"{seconds / 60:.0f} min"
    return f"{hours:,.1f} h"


def place(path: str, line: int | None) -> str:
    return file_and_line(short_path(path), line)


def heading(text: str, first: bool = False) -> None:
    typer.secho(("" if first else "\n") + printable(text), bold=True)


def paragraph(text: str, label: str = "", indent: int = 2, colour: str | None = None) -> None:
    """`text` from column `indent`, with `label` in the margin."""
    margin = printable(label).ljust(indent)
    typer.echo((typer.style(margin, fg=colour) if colour else margin) + wrapped(text, indent, page_width()))


def wrapped(text: str, indent: int, width: int | None) -> str:
    """`text` for a line that has reached column `indent`, where its later lines begin too."""
    text = printable(text).replace("\n", "\\n")
    lines = textwrap.wrap(text, width - indent, break_on_hyphens=False, break_long_words=False) if width else [text]
    return f"\n{' ' * indent}".join(lines)
