"""The SQL files shipped in the package. A file's opening comment describes it."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from importlib.resources.abc import Traversable
from itertools import chain, takewhile

from losswatch.errors import UsageError

_COMMENT_OR_STRING = re.compile(r"--.*|('[^']*')")
_DIRECTIVE = re.compile(r"(materialized|toolkits|needs|columns): ")
_MACRO = "create or replace macro "
_MACRO_START = re.compile(f"(?m)^{_MACRO}")
_RELATION = re.compile(r"\b(?:from|join)\s+([a-z_]\w*)", re.IGNORECASE)
_COMMON_TABLE = re.compile(r"\b(\w+)\s+as\s+(?:(?:not\s+)?materialized\s+)?\(", re.IGNORECASE)


@dataclass(frozen=True)
class SqlFile:
    name: str
    text: str
    location: str

    @cached_property
    def header(self) -> list[str]:
        """The lines of the opening comment."""
        return [line[2:].strip() for line in takewhile(lambda line: line.startswith("--"), self.text.splitlines())]

    def directive(self, name: str) -> str:
        """What follows `name:` on the lines of the header that begin with it."""
        return " ".join(line.partition(":")[2].strip() for line in self.header if line.startswith(f"{name}:"))

    @cached_property
    def code(self) -> str:
        """All that decides what the file does: its text without comments and layout, and its header's directives."""
        pieces = _COMMENT_OR_STRING.split(self.text)
        words = [[piece] if place % 2 else piece.split() for place, piece in enumerate(pieces) if piece]
        return " ".join(chain(filter(_DIRECTIVE.match, self.header), *words))

    @cached_property
    def words(self) -> set[str]:
        """Its names and keywords."""
        return set(re.findall(r"\w+", self._bare))

    @cached_property
    def inputs(self) -> list[str]:
        """The names after `from` and `join`, its own common table expressions aside.

        DuckDB's parser would add a tenth of a second to `scan`, so a test holds the shipped files to its answer.
        """
        own = set(_COMMON_TABLE.findall(self._bare))
        return [name for name in dict.fromkeys(_RELATION.findall(self._bare)) if name not in own]

    @cached_property
    def _bare(self) -> str:
        return _COMMENT_OR_STRING.sub("", self.text)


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


@cache
def macros() -> dict[str, SqlFile]:
    """Each shipped macro, after those that it calls."""
    definitions = ((file, text) for file in shipped("macros").values() for text in _MACRO_START.split(file.text)[1:])
    return {
        (name := text[: text.index("(")]): SqlFile(name, _MACRO + text, file.location) for file, text in definitions
    }


def macros_among(words: Iterable[str]) -> list[SqlFile]:
    """The macros of these names, and those that they call."""
    named = set(words)
    for name, macro in reversed(macros().items()):
        if name in named:
            named |= macro.words
    return [macro for name, macro in macros().items() if name in named]
