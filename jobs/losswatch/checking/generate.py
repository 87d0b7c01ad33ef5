"""Writes a toolkit's catalogue/options.tsv from the source of every release of its trainer.

    python -m losswatch.checking.generate TOOLKIT CLONE [VERSION=FOLDER ...] [--fork NAME=FOLDER]

CLONE is a git clone of the trainer, whose tags are its releases. VERSION=FOLDER adds a release that has no tag, from
a checkout or an unpacked wheel. The source is only parsed, by the toolkit's catalogue/extract.py, and never run.
"""

import argparse
import ast
import re
import subprocess
from collections.abc import Callable, Iterable, Iterator
from dataclasses import astuple, fields, replace
from importlib import import_module
from pathlib import Path

from losswatch.checking.catalogue import FILE, Entry, release_of
from losswatch.read.option_values import option_value
from losswatch.toolkits import registry


class Source:
    """The files of one release: a folder, or a tag of the clone in that folder."""

    def __init__(self, folder: str, tag: str | None = None) -> None:
        self._folder, self._tag = Path(folder), tag
        on_disk = (path.relative_to(folder).as_posix() for path in self._folder.rglob("*"))
        self._paths = sorted(_git(folder, "ls-tree", "-r", "--name-only", tag).splitlines() if tag else on_disk)

    def texts(self, pattern: str) -> Iterator[str]:
        """The text of each file whose whole path matches."""
        for path in filter(re.compile(pattern).fullmatch, self._paths):
            if self._tag:
                yield _git(str(self._folder), "show", f"{self._tag}:{path}")
            else:
                yield (self._folder / path).read_text("utf-8")


Extract = Callable[[Source], Iterable[Entry]]


def literal(node: ast.AST | None) -> object:
    """The value of a constant expression. None for any other."""
    try:
        return ast.literal_eval(node) if isinstance(node, ast.expr) else None
    except ValueError:
        return None


def stored(value: object) -> str:
    """A default in the spelling of `config`. Empty if it would not fit in a cell, as a tab would not."""
    text = option_value("", value) or ""
    return text if text.isprintable() else ""


def registered_name(definition: ast.ClassDef) -> str | None:
    """The name in a decorator such as @register(name="...")."""
    calls = [decorator for decorator in definition.decorator_list if isinstance(decorator, ast.Call)]
    return next((str(literal(word.value)) for call in calls for word in call.keywords if word.arg == "name"), None)


def merged(first: Entry, second: Entry) -> Entry:
    """The second definition of an option, which also allows the choices of the first."""
    choices = _union(first.choices, second.choices) if first.choices and second.choices else second.choices
    return replace(second, choices=choices, needs=_union(first.needs, second.needs))


def catalogue(extract: Extract, releases: dict[str, Source], forks: dict[str, Source]) -> list[Entry]:
    """One entry per option, as the last release that has it defines it."""
    entries: dict[str, Entry] = {}
    for version in sorted(releases, key=release_of):
        present = set()
        for entry in extract(releases[version]):
            earlier = entries.get(entry.key, replace(entry, since=version))
            entries[entry.key] = replace(merged(earlier, entry), since=earlier.since)
            present.add(entry.key)
        for key in entries.keys() - present:
            entries[key] = replace(entries[key], until=entries[key].until or version)
    for name, source in forks.items():
        for entry in extract(source):
            entries.setdefault(entry.key, Entry(entry.key, "any", fork=name))
    return sorted(entries.values(), key=lambda entry: entry.key)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("toolkit", choices=registry.having(FILE.replace("options.tsv", "extract.py")))
    parser.add_argument("clone")
    parser.add_argument("untagged", nargs="*", metavar="VERSION=FOLDER")
    parser.add_argument("--fork", action="append", default=[], metavar="NAME=FOLDER")
    given = parser.parse_args()
    folder = registry.folders()[given.toolkit]
    module = import_module(f"losswatch.toolkits.{folder.name}.catalogue.extract")
    tags = {tag.lstrip("v"): tag for tag in _git(given.clone, "tag").split() if re.fullmatch(r"v?\d+\.\d+\.\d+", tag)}
    releases = {name: Source(given.clone, tag) for name, tag in tags.items() if release_of(name) >= module.OLDEST}
    entries = catalogue(module.options, releases | _sources(given.untagged), _sources(given.fork))
    rows = [[field.name for field in fields(Entry)], *map(astuple, entries)]
    Path(str(folder / FILE)).write_text("".join("\t".join(row).rstrip("\t") + "\n" for row in rows), "utf-8")


def _sources(pairs: list[str]) -> dict[str, Source]:
    return {name: Source(folder) for name, _, folder in (pair.partition("=") for pair in pairs)}


def _union(*words: str) -> str:
    return " ".join(dict.fromkeys(" ".join(words).split()))


def _git(clone: str, *arguments: str) -> str:
    return subprocess.check_output(["git", "-C", clone, *arguments], text=True, errors="replace")


if __name__ == "__main__":
    main()
