"""What a dialect gives the reader."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa

from losswatch.read.clock import Clock
from losswatch.read.lines import Fields, Integers, Lines
from losswatch.read.options import Option
from losswatch.read.rows import OPTIONS, table
from losswatch.toolkits import registry


@dataclass
class Reading:
    """What has been found in a text of one or more files. In its tables, `line` is a position in that text."""

    file_starts: Integers  # the position of each file's first line
    # For each file, what dialects keep from one of its chunks to the next, each under the name of its toolkit.
    memories: list[dict[str, Any]] = field(default_factory=list)
    tables: list[pa.Table] = field(default_factory=list)
    unread: list[Integers] = field(default_factory=list)  # lines that look like progress but did not parse

    def file_of(self, index: Integers) -> Integers:
        return np.searchsorted(self.file_starts, index, "right") - 1

    def extract_progress(self, lines: Lines, pattern: str) -> Fields:
        """The fields of lines that look like progress. Those that do not match are counted as unread."""
        fields, unread = lines.extract(pattern)
        self.unread.append(unread.index)
        return fields

    def next_within(self, index: Integers, later: Integers, reach: int) -> Integers:
        """For each of `index`, the first of `later` at most `reach` lines below it in the same file, or else -1."""
        found = np.append(later, -1)[np.searchsorted(later, index)]
        return np.where((found - index <= reach) & (self.file_of(found) == self.file_of(index)), found, -1)

    def add_options(self, options: list[Option]) -> None:
        if options:
            self.tables.append(
                table(OPTIONS, dict(zip(("line", "key", "value"), zip(*options, strict=True), strict=True)))
            )


def place(lines: Lines, clock: Clock, toolkit: str) -> dict[str, object]:
    """The columns that say where and when each line was printed, and by what."""
    return {"line": lines.index, "logged_at": clock.read(lines), "toolkit": toolkit}


@dataclass(frozen=True)
class Signs:
    """Patterns for an error with its traceback, usage or call stack, which tell what raised it. The first decides."""

    name: str | None  # of the toolkit
    command: str | None = None  # the name of its trainer, by which a shell says that it cannot run it
    trainer: str | None = None
    other_tools: str | None = None  # its decoder, scorer or data preparation
    any_tool: str | None = None  # code that they share. It counts as the trainer unless the log shows another tool


@dataclass(frozen=True)
class Dialect:
    read: Callable[[Lines, Reading], Lines]  # adds what it recognises to the reading, and returns the other lines
    progress: str | None = None  # a pattern for whatever looks like a progress line
    complete: str | None = None  # a pattern for the end of a line whose last number is known to be whole
    traces: str | None = None  # a pattern for its other usual lines, by which a file with no telling name is a log
    order: int = 0  # each dialect sees only the lines that those of a lower order left
    signs: Signs | None = None


def dialects() -> list[Dialect]:
    """The DIALECT of each toolkit's log.py, in the order in which they read."""
    return sorted((module.DIALECT for module in registry.modules("log").values()), key=lambda dialect: dialect.order)
