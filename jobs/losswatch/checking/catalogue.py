"""Every option that a trainer has had. It is read from the toolkit's folder when one of its configs is first judged."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache

from losswatch.toolkits import registry

FILE = "catalogue/options.tsv"

Release = tuple[int, ...]


@dataclass(frozen=True)
class Entry:
    """A row of the catalogue. An empty field is not known, or does not apply."""

    key: str  # Dotted. `*` stands for a name that the user chooses, such as a corpus's.
    type: str  # int, float, bool, str, mapping or any, with [] after it for a list. A mapping takes any key.
    since: str = ""  # The first release that has it, among those that were read.
    until: str = ""  # The first release that no longer has it.
    default: str = ""
    choices: str = ""  # The values that any release allows, with spaces between.
    needs: str = ""  # The transforms that read it, with spaces between.
    fork: str = ""  # The fork that added it.

    def exists_in(self, release: Release) -> bool:
        return release_of(self.since) <= release and not (self.until and release_of(self.until) <= release)


@cache
def release_of(version: str) -> Release:
    """(1, 10, 0) for v1.10 or 1.10.0+build. Empty if the text has no number."""
    found = re.search(r"\d{1,6}(\.\d{1,6}){0,2}", version)
    return (*map(int, found[0].split(".")), 0, 0)[:3] if found else ()


def version_of(release: Release) -> str:
    return ".".join(map(str, release)).removesuffix(".0")


class Catalogue:
    def __init__(self, text: str) -> None:
        rows = [Entry(*line.split("\t")) for line in text.splitlines()[1:]]
        self.entries = {entry.key: entry for entry in rows}
        self.releases = sorted({release_of(version) for row in rows for version in (row.since, row.until) if version})
        self.sections = {key[: dot.start()] for key in self.entries for dot in re.finditer(r"\.", key)}
        self.by_name: dict[str, list[str]] = defaultdict(list)
        for key in sorted(self.entries.keys() | self.sections):
            self.by_name[key.rpartition(".")[2]].append(key)
        # Of two globs that match, the longer tells more.
        self._globs = sorted((key for key in self.entries if "*" in key), key=len, reverse=True)
        self._any_glob = re.compile("|".join(f"({re.escape(key)})" for key in self._globs).replace(r"\*", ".+"))
        self.find = lru_cache(maxsize=8192)(self._find)
        self.fork_of = lru_cache(maxsize=8192)(self._fork_of)

    def _fork_of(self, key: str) -> str:
        entry = self.find(key) or self.find(key.partition(".")[0])
        return entry.fork if entry else ""

    def _find(self, key: str) -> Entry | None:
        """The entry of an option as a config names it, or that of the free mapping which holds it."""
        if key in self.entries:
            return self.entries[key]
        if (match := self._any_glob.fullmatch(key)) and match.lastindex:
            return self.entries[self._globs[match.lastindex - 1]]
        holder = self.find(key.rpartition(".")[0]) if 0 < key.count(".") < 20 else None
        return holder if holder and holder.type == "mapping" else None


@cache
def catalogue(toolkit: str) -> Catalogue:
    return Catalogue((registry.folders()[toolkit] / FILE).read_text("utf-8"))
