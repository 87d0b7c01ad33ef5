"""The driver's access to the tables of a transaction."""

import secrets
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager

import pyarrow as pa
from duckdb import DuckDBPyConnection

from losswatch.pipeline.database import job_database
from losswatch.pipeline.exchange import Site, raw_input, write_parquet
from losswatch.warehouse import schema
from losswatch.warehouse.connect import padded_select, parquet_select
from losswatch.warehouse.layout import WHOLE
from losswatch.warehouse.store import Part, Transaction

_SMALL_SHARD_BYTES = 2 << 20
_MOST_SMALL_SHARDS = 6


class Tables:
    def __init__(self, transaction: Transaction, database: DuckDBPyConnection, job: str) -> None:
        self.transaction, self.database, self._job = transaction, database, job

    def site(self, tables: Iterable[str]) -> Site:
        """What a task needs in order to write to these tables."""
        paths = {table: self.transaction.new_path(table) for table in tables}
        return Site(self._job, self.transaction.snapshot.location, paths)

    def parts(self, table: str, shards: Collection[str] | None = None) -> list[Part]:
        return [part for part in self.transaction.parts(table) if shards is None or part.shard in shards]

    def by_shard(self, tables: Iterable[str]) -> dict[str, list[Part]]:
        shards: dict[str, list[Part]] = {}
        for part in (part for table in tables for part in self.parts(table)):
            shards.setdefault(part.shard, []).append(part)
        return shards

    def select(self, table: str, like: str | None = None) -> str:
        """The table's rows, with every column of the declared table `like`, by default itself, whatever parts lack."""
        return padded_select(schema.tables().get(like or table), self._local(self.parts(table)))

    def raw(self, name: str, shards: Collection[str]) -> str | pa.Table:
        return raw_input(name, self._local(self.parts(f"raw_{name}", shards)))

    def write(self, table: str, shard: str, select: str) -> None:
        """Adds the rows of `select` as one file. A table with no declared columns keeps them in an empty one."""
        file = self.transaction.scratch / f"{secrets.token_hex(8)}.parquet"
        rows = write_parquet(self.database, select, file)
        if rows or (shard == WHOLE and table not in schema.tables()):
            self.transaction.store(table, shard, file, rows)

    def replace(self, table: str, rows: str | pa.Table) -> None:
        earlier = self.parts(table)
        if isinstance(rows, str):
            self.write(table, WHOLE, rows)
        else:
            with self.registered(given_rows=rows):
                self.write(table, WHOLE, "from given_rows")
        self.drop(earlier)

    def delete(self, table: str, condition: str, shards: Collection[str] | None = None) -> None:
        """Rewrites the files that have rows which meet `condition`, without those rows."""
        for part in self.parts(table, shards):
            rows = f"from ({parquet_select(self._local([part]))})"
            if self.column(f"select 1 {rows} where {condition} limit 1"):
                self.write(table, part.shard, f"{rows} where ({condition}) is not true")
                self.drop([part])

    def add(self, parts: Iterable[Part]) -> None:
        for part in parts:
            self.transaction.add(part)

    def drop(self, parts: Iterable[Part]) -> None:
        for part in parts:
            self.transaction.drop(part)

    def column(self, select: str) -> list:
        return [value for (value,) in self.database.execute(select).fetchall()]

    @contextmanager
    def registered(self, **tables: pa.Table) -> Iterator[None]:
        """Lets the selects of `write`, `replace` and `delete` name these Arrow tables."""
        for name, rows in tables.items():
            self.database.register(name, rows)
        yield
        for name in tables:
            self.database.unregister(name)

    def _local(self, parts: list[Part]) -> list[str]:
        return self.transaction.snapshot.local_paths(parts)


@contextmanager
def opened_tables(transaction: Transaction) -> Iterator[Tables]:
    job = secrets.token_hex(8)
    with job_database(job, driver=True) as database:
        yield Tables(transaction, database, job)


def crowded(shards: dict[str, list[Part]]) -> set[str]:
    """The small ones of these shards, once there are so many that they should become one."""
    small = {shard for shard, parts in shards.items() if sum(part.bytes for part in parts) < _SMALL_SHARD_BYTES}
    return small if len(small) > _MOST_SMALL_SHARDS else set()
