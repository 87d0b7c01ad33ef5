"""Values as text, for every front end. Text from logs stays text in a terminal, a spreadsheet and JSON."""

import json
import math
import os
import re
from decimal import Decimal
from pathlib import Path
from typing import Any

# Control characters other than the tab, whatever breaks a line, and the marks that reorder a line's text.
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_FORMULA = re.compile(r"\s*([=@]|[+-](?![\d.]+(e[-+]?\d+)?\Z))")
_NOT_FINITE = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}
_ENCODER = json.JSONEncoder(allow_nan=False, default=lambda odd: float(odd) if isinstance(odd, Decimal) else str(odd))


def printable(text: str) -> str:
    """`text` on one line, with whatever a terminal would act on spelled out."""
    return text if text.isprintable() else _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def printable_lines(text: str) -> str:
    """`printable` for text that is meant to have several lines, such as a query plan."""
    return "\n".join(map(printable, text.split("\n")))


def spreadsheet_safe(value: Any) -> Any:
    """A CSV cell. Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    if isinstance(value, str):
        return printable_lines(f"'{value}" if _FORMULA.match(value) else value)
    if isinstance(value, list | tuple | dict | bool):
        return as_json(value)
    return value


def as_json(value: Any) -> str:
    """Valid JSON for any value that DuckDB returns. NaN and the infinities become strings."""
    try:
        return _ENCODER.encode(value)
    except (ValueError, TypeError):
        return _ENCODER.encode(_jsonable(value))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def short_path(path: str) -> str:
    """Relative, if it is under the working folder."""
    return path.removeprefix(f"{Path.cwd()}/")


def stored_path(path: str) -> str:
    """A name that is not UTF-8 gets its odd bytes as \\xNN, which `content.open_file` undoes."""
    return path if path.isascii() else os.fsencode(path).decode(errors="backslashreplace")


def file_and_line(path: str, line: int | None) -> str:
    return f"{path}:{line}" if line else path


def _jsonable(value: Any) -> Any:
    if isinstance(value, float) and not math.isfinite(value):
        return _NOT_FINITE[str(value)]
    if isinstance(value, list | tuple):
        return [_jsonable(item) for item in value]
    if isinstance(value, dict):
        return {str(key): _jsonable(item) for key, item in value.items()}
    return value
