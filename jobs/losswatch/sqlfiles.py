"""The SQL files shipped in the package. A file's opening comment describes it."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import takewhile

from losswatch.errors import UsageError

_COMMENT_OR_STRING = re.compile(r"--.*|'[^']*'")
_LAYOUT_OR_STRING = re.compile(r"(?:--.*|\s)+|('[^']*')")
_DIRECTIVE = re.compile(r"(materialized|toolkits|needs|columns): ")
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

    def directive(self, name: str) -> str:
        """What follows `name:` on the lines of the header that begin with it."""
        return " ".join(line.partition(":")[2].strip() for line in self.header if line.startswith(f"{name}:"))

    @cached_property
    def code(self) -> str:
        """All that decides what the file does: its text without comments and layout, and its header's directives."""
        statement = _LAYOUT_OR_STRING.sub(lambda match: match[1] or " ", self.text)
        return " ".join([*filter(_DIRECTIVE.match, self.header), statement.strip()])

    @cached_property
    def inputs(self) -> list[str]:
        """The names after `from` and `join`, its own common table expressions aside.

        DuckDB's parser would add a tenth of a second to `scan`, so a test holds the shipped files to its answer.
        """
        code = _COMMENT_OR_STRING.sub("", self.text)
        own = set(_COMMON_TABLE.findall(code))
        return [name for name in dict.fromkeys(_RELATION.findall(code)) if name not in own]


def by_name(found: Iterable[SqlFile]) -> dict[str, SqlFile]:
    named: dict[str, SqlFile] = {}
    for file in found:
        if (first := named.setdefault(file.name, file)) != file:
            raise UsageError(f"{first.location} and {file.location} have the same name. Rename one of them.")
    return named


def files_under(folder: Traversable) -> Iterator[SqlFile]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.name.startswith("."):
            continue
        if entry.is_dir():
            yield from files_under(entry)
        elif entry.name.endswith(".sql"):
            data = entry.read_bytes()
            text = data.decode(json.detect_encoding(data), errors="replace")
            yield SqlFile(entry.name.removesuffix(".sql"), text, str(entry))


def read_folder(folder: Traversable) -> dict[str, SqlFile]:
    """Every SQL file under `folder`, by name."""
    return by_name(files_under(folder))


@cache
def shipped(folder: str) -> dict[str, SqlFile]:
    """The files of one folder of sql/, such as `detect/detectors`."""
    return read_folder(files("losswatch.sql") / folder)
