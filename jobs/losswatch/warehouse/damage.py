"""Finds the parts that are not as they were written."""

import random
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from losswatch.warehouse.layout import Part, checksum
from losswatch.warehouse.storage import Storage
from losswatch.warehouse.tables import required_columns

# What a command reads to check files that show no sign of damage. Decoding stands in where there is no checksum.
HASHED_BYTES = 32 << 20
DECODED_BYTES = 1 << 20

Faults = dict[Part, str]
"""What is wrong with each damaged part, in words that follow its path."""


def size_faults(parts: Iterable[Part], sizes: Mapping[str, int]) -> Faults:
    return {
        part: f"is damaged: it has {sizes[part.path]:,} bytes, not {part.bytes:,}"
        if part.path in sizes
        else "is missing"
        for part in parts
        if sizes.get(part.path) != part.bytes
    }


def affordable(parts: Iterable[Part]) -> list[Part]:
    """As many parts as can be checked in a moment. They are drawn at random, so that in time all are covered."""
    room, chosen, parts = {True: HASHED_BYTES, False: DECODED_BYTES}, [], list(parts)
    for part in random.SystemRandom().sample(parts, len(parts)):
        if part.bytes <= room[bool(part.checksum)]:
            room[bool(part.checksum)] -= part.bytes
            chosen.append(part)
    return chosen


def content_faults(storage: Storage, parts: Sequence[Part], format_version: int, fresh: bool = False) -> Faults:
    """Reads `parts` whole. A bad copy in the cache is no damage, so it is downloaded again first."""
    files = dict(zip(parts, storage.local_paths(parts, fresh), strict=True))
    faults = size_faults(parts, local_sizes(files))
    for part in parts:
        try:
            if part.checksum and part not in faults and checksum(files[part]) != part.checksum:
                faults[part] = "is damaged: its content is not what was written"
        except OSError as error:
            if isinstance(error, PermissionError):
                raise
            faults[part] = f"cannot be read ({error.strerror})"
    unsummed = {part: file for part, file in files.items() if not part.checksum and part not in faults}
    faults |= parquet_faults(unsummed, format_version, decode=True)
    if faults and storage.remote and not fresh:
        return content_faults(storage, list(faults), format_version, fresh=True)
    return faults


def local_sizes(files: Mapping[Part, str]) -> dict[str, int]:
    return {part.path: Path(file).stat().st_size for part, file in files.items() if Path(file).exists()}


def parquet_faults(files: Mapping[Part, str], format_version: int, decode: bool = False) -> Faults:
    """Checks each file's columns and number of rows, and with `decode` every value."""
    if not files:
        return {}
    import duckdb

    from losswatch.warehouse.connect import new_connection, parquet_select

    def fault(part: Part, file: str) -> str | None:
        Path(file).open("rb").close()  # a lack of rights is no damage
        try:
            rows = connection.sql(parquet_select([file]))
            if lacking := [name for name in required_columns(part.table, format_version) if name not in rows.columns]:
                return f"lacks the column {lacking[0]}"
            ((count, *_),) = rows.aggregate("count(*), max(hash(columns(*)))" if decode else "count(*)").fetchall()
        except duckdb.OutOfMemoryException:
            raise
        except (duckdb.Error, UnicodeDecodeError):
            return "is damaged: it cannot be read as Parquet"
        return None if count == part.rows else f"is damaged: it has {count:,} rows, not {part.rows:,}"

    with new_connection() as connection:
        return {part: found for part, file in files.items() if (found := fault(part, file))}
