"""The names of a warehouse's files. A file with any other name is someone else's and is never touched."""

import re
import secrets
import time
from dataclasses import dataclass
from pathlib import Path

from xxhash import xxh3_64

MANIFEST = "manifest.json"
LOCK = "losswatch.lock"
JOURNAL = "_journal"
COMMITS = "_commits"
WRITERS = "_writers"
SET_ASIDE = "_set_aside"
READERS = "_readers"
SCRATCH = "_scratch"
UNFINISHED = ".tmp"  # the ending of a file until it is whole
WHOLE = "whole"  # the shard of a table that is one file, rewritten with every change
APPENDED = "appended"  # the shard of rows that came through the journal

_TABLE = r"[a-z][a-z0-9_]*"
# No closing anchor: a task that names its tries after the part leaves nothing behind either.
_PART = re.compile(rf"{_TABLE}/(\d{{6,}})-([0-9a-f]{{8}})-[0-9a-f]{{16}}[\w.-]*")
_ENTRY = re.compile(rf"{JOURNAL}/({_TABLE})-(\d+)-[0-9a-f]{{16}}-(\d+)\.parquet")
_RECORD = re.compile(rf"{COMMITS}/(\d{{6,}})\.json")
_DRAFT = re.compile(rf"{COMMITS}/[0-9a-f]{{16}}\{UNFINISHED}")


@dataclass(frozen=True)
class Part:
    """One immutable Parquet file of a table."""

    table: str
    shard: str  # a label shared by the files of several tables that were written together
    path: str  # relative to the warehouse
    rows: int
    bytes: int
    checksum: str | None = None  # None in format 1, in the journal, and for a file that a task sent straight to S3


def checksum(local_file: str | Path) -> str:
    digest = xxh3_64()
    with Path(local_file).open("rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()


def part_path(table: str, version: int, writer: str) -> str:
    """A new path for a file that `writer` means to commit as part of `version`."""
    if not re.fullmatch(_TABLE, table):
        raise ValueError(f"{table!r} is not a table name: use lower-case letters, digits and _")
    return f"{table}/{version:06d}-{writer}-{secrets.token_hex(8)}.parquet"


def part_origin(path: str) -> tuple[int, str] | None:
    """The version and the writer in a path from `part_path`."""
    match = _PART.fullmatch(path)
    return (int(match[1]), match[2]) if match else None


def spare_path(path: str) -> str:
    """Where a part's second copy is."""
    return path.removesuffix(".parquet") + ".spare" if path.endswith(".parquet") else path


def original_path(path: str) -> str:
    """The part of which `path` is the spare, or else `path`."""
    return path.removesuffix(".spare") + ".parquet" if path.endswith(".spare") else path


def table_of(path: str) -> str:
    return path.partition("/")[0]


def record_path(version: int) -> str:
    """Where the manifest of `version` is committed."""
    return f"{COMMITS}/{version:06d}.json"


def record_version(path: str) -> int | None:
    match = _RECORD.fullmatch(path)
    return int(match[1]) if match else None


def draft_path() -> str:
    """A new path for a manifest or another small file that is being written."""
    return f"{COMMITS}/{secrets.token_hex(8)}{UNFINISHED}"


def entry_path(table: str, rows: int) -> str:
    """A new path in the journal. A table's entries sort in the order in which they were written."""
    return f"{JOURNAL}/{table}-{time.time_ns()}-{secrets.token_hex(8)}-{rows}.parquet"


def entry_part(path: str, size: int) -> Part | None:
    match = _ENTRY.fullmatch(path)
    return Part(match[1], APPENDED, path, int(match[3]), size) if match else None


def is_unfinished(path: str) -> bool:
    """Whether `path` is a journal entry or a draft that is not whole yet."""
    return path.endswith(UNFINISHED) and bool(_ENTRY.fullmatch(path.removesuffix(UNFINISHED)) or _DRAFT.fullmatch(path))
