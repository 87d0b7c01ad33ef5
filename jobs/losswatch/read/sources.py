"""A source is one reading of one file. An earlier reading stays while it holds something that no file has now."""

from dataclasses import dataclass, fields
from typing import Literal, get_args

import pyarrow as pa


@dataclass
class Source:
    source: int
    path: str
    bytes: int
    modified_ns: int
    seen: int  # the warehouse version that first had it
    named: bool = False
    kind: str | None = None  # log, config or tensorboard: the kinds that have raw rows
    toolkit: str | None = None
    status: str | None = None  # None until it has been read
    reason: str | None = None
    retry: bool = False  # it failed for a cause outside the file
    lines: int | None = None
    unread_progress_lines: int | None = None
    first_unread_line: int | None = None
    zero_bytes: int | None = None  # in stretches, where text was lost
    first_zero_line: int | None = None
    digest: str | None = None  # of the content, decompressed
    digested_bytes: int | None = None
    grew_from: int | None = None  # the earlier source whose content this one begins with
    shard: str | None = None  # of its raw rows
    reader: str | None = None  # the fingerprint of the code that read it
    present: bool = True
    replaced: int | None = None  # the version that brought other content at its path

    def settle(self, status: Literal["skipped", "failed"], reason: str) -> None:
        """Marks a source that gives no rows."""
        self.status, self.reason, self.kind = status, reason, None


_TYPES: dict[object, pa.DataType] = {int: pa.int64(), str: pa.string(), bool: pa.bool_()}
SCHEMA = pa.schema((field.name, _TYPES[next(iter(get_args(field.type)), field.type)]) for field in fields(Source))


def to_table(sources: list[Source]) -> pa.Table:
    return pa.Table.from_pylist([vars(source) for source in sources], SCHEMA)


def from_table(table: pa.Table) -> list[Source]:
    """A column that is newer than `table` is None."""
    columns = (table[name].to_pylist() if name in table.schema.names else [None] * len(table) for name in SCHEMA.names)
    return [Source(*values) for values in zip(*columns, strict=True)]
