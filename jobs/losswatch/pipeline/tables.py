"""Moves rows between DuckDB and the files of a transaction."""

import secrets
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

import duckdb
import pyarrow as pa

from losswatch.errors import LosswatchError
from losswatch.warehouse import schema
from losswatch.warehouse.connect import literal, new_connection, parquet_select, parquet_view
from losswatch.warehouse.store import Part, Transaction

WHOLE = "whole"  # the shard of a table that is one file, rewritten with every change
_MOST_THREADS, _MB_PER_THREAD = 8, 600
_SMALL_SHARD_BYTES = 2 << 20
_MOST_SMALL_SHARDS = 6
_PARQUET = "(format parquet, compression zstd, compression_level 1, parquet_version v2, dictionary_size_limit 4096)"


class Tables:
    def __init__(self, transaction: Transaction, connection: duckdb.DuckDBPyConnection) -> None:
        self.transaction, self.connection = transaction, connection

    @contextmanager
    def apart(self) -> Iterator["Tables"]:
        """For a thread of its own. It sees these tables, and what it creates is private and goes when it is done."""
        name = f"scratch_{new_shard()}"
        with self.connection.cursor() as cursor:
            cursor.execute(f"attach ':memory:' as {name}; set search_path = '{name}.main,memory.main'")
            cursor.execute("set enable_progress_bar = false")
            yield Tables(self.transaction, cursor)
            cursor.execute(f"use memory; detach {name}")

    def parts(self, table: str, shards: Collection[str] | None = None) -> list[Part]:
        return [part for part in self.transaction.parts(table) if shards is None or part.shard in shards]

    def mount(self, name: str, parts: Iterable[Part], like: str) -> None:
        """Shows `parts` as the view `name`, which has the columns of the relation `like`."""
        parquet_view(self.connection, name, self.transaction.snapshot.local_paths(list(parts)), f"from {like}")

    def mount_public(self, name: str, table: str, shards: Collection[str] | None = None) -> None:
        self.mount(name, self.parts(table, shards), f"({schema.tables()[table].empty})")

    def mount_raw(self, schemas: dict[str, pa.Schema], shards: Collection[str]) -> None:
        for name, columns in schemas.items():
            self.connection.register(f"no_{name}", columns.empty_table())
            self.mount(f"raw_{name}", self.parts(f"raw_{name}", shards), f"no_{name}")

    def write(self, table: str, shard: str, select: str) -> None:
        """Adds the rows of `select` as one file, if there are any."""
        file = self.transaction.scratch / f"{secrets.token_hex(8)}.parquet"
        ((rows,),) = self.connection.execute(f"copy ({select}) to {literal(str(file))} {_PARQUET}").fetchall()
        if rows:
            self.transaction.store(table, shard, file, rows)

    def replace(self, table: str, select: str) -> None:
        earlier = self.parts(table)
        self.write(table, WHOLE, select)
        self.drop(earlier)

    def delete(self, table: str, condition: str, shards: Collection[str] | None = None) -> None:
        """Rewrites the files that have rows which meet `condition`, without those rows."""
        for part in self.parts(table, shards):
            rows = f"from ({parquet_select([self.transaction.local_path(part)])})"
            if self.column(f"select 1 {rows} where {condition} limit 1"):
                self.write(table, part.shard, f"{rows} where ({condition}) is not true")
                self.drop([part])

    def drop(self, parts: Iterable[Part]) -> None:
        for part in parts:
            self.transaction.drop(part)

    def crowded_shards(self, tables: Iterable[str]) -> set[str]:
        """The small shards of these tables, once there are so many that they should become one."""
        sizes: dict[str, int] = {}
        for part in (part for table in tables for part in self.parts(table)):
            sizes[part.shard] = sizes.get(part.shard, 0) + part.bytes
        small = {shard for shard, size in sizes.items() if size < _SMALL_SHARD_BYTES}
        return small if len(small) > _MOST_SMALL_SHARDS else set()

    def column(self, select: str) -> list:
        return [value for (value,) in self.connection.execute(select).fetchall()]


@contextmanager
def opened_tables(transaction: Transaction) -> Iterator[Tables]:
    """With a connection that spills to the temporary folder instead of growing past its limit."""
    with new_connection() as connection:
        connection.execute(f"set threads = least(current_setting('threads'), {_MOST_THREADS})")
        connection.execute(f"set memory_limit = ({_MB_PER_THREAD} * greatest(current_setting('threads'), 2)) || 'MB'")
        try:
            yield Tables(transaction, connection)
        except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
            raise LosswatchError(
                f"Nothing was committed: {str(error).splitlines()[0]}. "
                "Check the free space of the warehouse and of the temporary folder (TMPDIR)."
            ) from error


def new_shard() -> str:
    return secrets.token_hex(6)
