"""Path patterns such as `experiments/{pair}/{corpus}`, which label runs by where their logs are."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from losswatch.config_values import Value

_PART = re.compile(r"\{([A-Za-z_]\w*)\}|\*\*/|.", re.DOTALL)
_WILDCARDS = {"**/": "(?:.*/)?", "*": "[^/]*", "?": "[^/]"}


class Capture(NamedTuple):
    label: str
    regex: str  # Its one group is the label's value.


def read_labels(value: Value) -> tuple[Capture, ...]:
    return tuple(capture for item in value.items() for capture in _captures(item))


def _captures(item: Value) -> list[Capture]:
    """A pattern matches whole names anywhere in a path, as near to the log as it can, unless it starts with a slash."""
    pattern = item.text().rstrip("/").removesuffix("/**")
    if pattern.startswith(("~/", "./", "../")):
        pattern = os.path.normpath(item.file.absolute().parent / Path(pattern).expanduser())
    parts = list(_PART.finditer(pattern))
    names = [part[1] for part in parts if part[1]]
    if not names or any(part[0] in "{}" for part in parts):
        item.fail('must be a path with a label\'s name between braces, such as "experiments/{pair}/{corpus}".')
    if len(set(names)) < len(names):
        item.fail("has the same label twice. Keep one, and write * for the other.")
    start = "^" if parts[0][0] == "/" or "://" in pattern else "^.*/"
    return [Capture(name, start + "".join(_regex(part, name) for part in parts) + "(?:/|$)") for name in names]


def _regex(part: re.Match[str], captured: str) -> str:
    if part[1]:
        return "([^/]+?)" if part[1] == captured else "[^/]+?"
    return _WILDCARDS.get(part[0]) or (part[0] if part[0].isspace() else re.escape(part[0]))
