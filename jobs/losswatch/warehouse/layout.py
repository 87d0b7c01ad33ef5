"""The names of a warehouse's files. A file with any other name is someone else's and is never touched."""

import re
import secrets
import time
from dataclasses import dataclass

MANIFEST = "manifest.json"
LOCK = "losswatch.lock"
JOURNAL = "_journal"
READERS = "_readers"
SCRATCH = "_scratch"
UNFINISHED = ".tmp"  # the ending of a file until it is whole
APPENDED = "appended"  # the shard of rows that came through the journal

_TABLE = r"[a-z][a-z0-9_]*"
# No closing anchor: a task that names its tries after the part leaves nothing behind either.
_PART = re.compile(rf"{_TABLE}/(\d{{6,}})-([0-9a-f]{{8}})-[0-9a-f]{{16}}[\w.-]*")
_ENTRY = re.compile(rf"{JOURNAL}/({_TABLE})-(\d+)-[0-9a-f]{{16}}-(\d+)\.parquet")


@dataclass(frozen=True)
class Part:
    """One immutable Parquet file of a table."""

    table: str
    shard: str  # a label shared by the files of several tables that were written together
    path: str  # relative to the warehouse
    rows: int
    bytes: int


def part_path(table: str, version: int, writer: str) -> str:
    """A new path for a file that `writer` means to commit as part of `version`."""
    if not re.fullmatch(_TABLE, table):
        raise ValueError(f"{table!r} is not a table name: use lower-case letters, digits and _")
    return f"{table}/{version:06d}-{writer}-{secrets.token_hex(8)}.parquet"


def part_origin(path: str) -> tuple[int, str] | None:
    """The version and the writer in a path from `part_path`."""
    match = _PART.fullmatch(path)
    return (int(match[1]), match[2]) if match else None


def entry_path(table: str, rows: int) -> str:
    """A new path in the journal. A table's entries sort in the order in which they were written."""
    return f"{JOURNAL}/{table}-{time.time_ns()}-{secrets.token_hex(8)}-{rows}.parquet"


def entry_part(path: str, size: int) -> Part | None:
    match = _ENTRY.fullmatch(path)
    return Part(match[1], APPENDED, path, int(match[3]), size) if match else None


def unfinished_since(path: str) -> float | None:
    """When an append began, if `path` is a journal entry that is not whole yet."""
    match = _ENTRY.fullmatch(path.removesuffix(UNFINISHED))
    return int(match[2]) / 1e9 if match and path.endswith(UNFINISHED) else None
