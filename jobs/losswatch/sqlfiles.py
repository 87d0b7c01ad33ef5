"""The SQL files shipped in the package. A file's opening comment describes it."""

import json
import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import takewhile

_COMMENT_OR_STRING = re.compile(r"--.*|'[^']*'")
_RELATION = re.compile(r"\b(?:from|join)\s+([a-z_]\w*)", re.IGNORECASE)
_COMMON_TABLE = re.compile(r"\b(\w+)\s+as\s+(?:(?:not\s+)?materialized\s+)?\(", re.IGNORECASE)


@dataclass(frozen=True)
class SqlFile:
    name: str
    text: str
    location: str

    @property
    def header(self) -> list[str]:
        """The lines of the opening comment."""
        return [line[2:].strip() for line in takewhile(lambda line: line.startswith("--"), self.text.splitlines())]

    @property
    def inputs(self) -> list[str]:
        """The names that the statement selects from, its own common table expressions aside."""
        code = _COMMENT_OR_STRING.sub("", self.text)
        own = set(_COMMON_TABLE.findall(code))
        return [name for name in dict.fromkeys(_RELATION.findall(code)) if name not in own]


def read_folder(folder: Traversable) -> dict[str, SqlFile]:
    """Every SQL file under `folder`, by name."""
    found: dict[str, SqlFile] = {}
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.name.startswith("."):
            continue
        if entry.is_dir():
            found |= read_folder(entry)
        elif entry.name.endswith(".sql"):
            name = entry.name.removesuffix(".sql")
            data = entry.read_bytes()
            found[name] = SqlFile(name, data.decode(json.detect_encoding(data), errors="replace"), str(entry))
    return found


@cache
def shipped(folder: str) -> dict[str, SqlFile]:
    """The files of one folder of sql/, such as `models`."""
    return read_folder(files("losswatch.sql") / folder)
