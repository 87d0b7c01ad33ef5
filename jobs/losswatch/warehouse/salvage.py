"""Works out from a warehouse's files what its lost manifest, or its lost list of sources, said."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import duckdb
import pyarrow.parquet as pq

from losswatch.read import sources as source_table
from losswatch.read.sources import Source
from losswatch.warehouse.connect import constant, literal, parquet_select
from losswatch.warehouse.damage import parquet_faults
from losswatch.warehouse.layout import APPENDED, WHOLE, Part, entry_part, original_path, part_origin, table_of
from losswatch.warehouse.storage import Stat, Storage
from losswatch.warehouse.tables import APPENDED_TABLES, FORGOTTEN, SOURCES, is_raw
from losswatch.warehouse.transaction import Transaction

# What the next ingest recalls when it makes these tables again, with the column by which the newest rows are chosen.
_MEMORIES = {"runs": "run_id", "attempts": "run_id", "findings": "run_id", "sightings": "finding_id"}
# Which public rows name the file that a raw row came from, and the columns that the two share.
WITNESSES = {
    "raw_progress": ("steps", ["line", "logged_at", "tgt_tok_s"]),
    "raw_scores": ("validations", ["line", "logged_at"]),
    "raw_marks": ("events", ["line", "logged_at", "text"]),
    "raw_options": ("config", ["line", "key", "value"]),
}


class Salvage:
    def __init__(self, storage: Storage, transaction: Transaction, database: duckdb.DuckDBPyConnection) -> None:
        self._storage, self._transaction, self._database = storage, transaction, database

    def adopt(self, files: Mapping[str, Stat]) -> tuple[list[Source] | None, list[str]]:
        """Fills an empty transaction from `files`. Returns the sources, if known, and the files that are unreadable."""
        newest_first = sorted(files, key=lambda path: (_version(path), files[path].modified), reverse=True)
        wanted = {SOURCES, FORGOTTEN, *APPENDED_TABLES, *_MEMORIES}
        parts = self._readable(
            {path: files[path] for path in newest_first if _table(path) in wanted or is_raw(table_of(path))}
        )
        unreadable = [path for path, part in parts.items() if not part]
        sound = [part for part in parts.values() if part]
        for table in (FORGOTTEN, *APPENDED_TABLES):
            if found := [part for part in sound if part.table == table]:
                self.write(
                    table, WHOLE if table == FORGOTTEN else APPENDED, f"select distinct * from ({self.rows(found)})"
                )
        for table, key in _MEMORIES.items():
            if found := [part for part in sound if part.table == table]:
                aged = " union all by name ".join(
                    f"select *, {n} as age from ({self.rows([p])})" for n, p in enumerate(found)
                )
                self.write(
                    table,
                    WHOLE,
                    f"select * exclude (age) from ({aged}) qualify age = min(age) over (partition by {key})",
                )
        listing = next((parts[path] for path in parts if table_of(path) == SOURCES), None)
        sources = self.sources(listing) if listing else None
        # A writer that was killed may have given the same numbers to other files.
        raw = [
            part
            for part in sound
            if is_raw(part.table)
            and not (
                listing
                and _version(part.path) == _version(listing.path)
                and part_origin(part.path) != part_origin(listing.path)
            )
        ]
        self._adopt_raw(raw, sources)
        return sources, unreadable

    def sources(self, part: Part) -> list[Source]:
        with pq.ParquetFile(self._storage.local_paths([part])[0]) as file:
            return source_table.from_table(file.read())

    def store_sources(self, sources: list[Source]) -> None:
        file = self._transaction.scratch / "sources.parquet"
        pq.write_table(source_table.to_table(sources), file, compression="zstd")
        for part in self._transaction.parts(SOURCES):
            self._transaction.drop(part)
        self._transaction.store(SOURCES, WHOLE, file, len(sources))

    def sources_from_rows(self, public: Sequence[Part]) -> list[Source]:
        """A source for each number in the raw tables, named after the file that the `public` parts give its rows."""
        found: dict[int, Source] = {}
        for part in (part for part in self._transaction.parts() if is_raw(part.table)):
            for number, is_log in self._ask(f"select source, count(section) > 0 from ({self.rows([part])}) group by 1"):
                path = f"{self._storage.location}/unknown/source-{number}/train.log"
                source = found.setdefault(number, Source(number, path, 0, 0, 1, status="parsed", present=False))
                source.kind = "log" if is_log or source.kind == "log" else "config"
                source.shard, source.digest, source.replaced = part.shard, f"unknown-{number}", 1
        votes = [
            f"select source, path from ({self.rows(raw)}) as raw inner join ({self.rows(named)}) as named on "
            + " and ".join(f'raw."{column}" is not distinct from named."{column}"' for column in columns)
            for table, (witness, columns) in WITNESSES.items()
            if (raw := self._transaction.parts(table)) and (named := [p for p in public if p.table == witness])
        ]
        if votes:
            for number, path in self._ask(f"select source, mode(path) from ({' union all '.join(votes)}) group by 1"):
                found[number].path = path or found[number].path
                if "tfevents" in Path(found[number].path).name:
                    found[number].kind = "tensorboard"
        return list(found.values())

    def rows(self, parts: Sequence[Part]) -> str:
        return parquet_select(self._storage.local_paths(parts))

    def column(self, select: str) -> list:
        return [value for (value,) in self._ask(select)]

    def export(self, select: str) -> tuple[Path, int]:
        """The rows of `select` as a temporary file, and how many there are."""
        file = self._transaction.scratch / f"{secrets.token_hex(8)}.parquet"
        ((rows,),) = self._ask(f"copy ({select}) to {literal(str(file))} (format parquet, compression zstd)")
        return file, rows

    def write(self, table: str, shard: str, select: str) -> None:
        self._transaction.store(table, shard, *self.export(select))

    def _adopt_raw(self, parts: Iterable[Part], sources: list[Source] | None) -> None:
        """Takes each source's rows from the newest file that has them. Unknown sources all go to one shard."""
        shards, unknown = {source.source: source.shard for source in sources or []}, secrets.token_hex(6)
        taken: set[tuple[str, int]] = set()
        for part in parts:
            due: dict[str, list[int]] = {}
            for number in self.column(f"select distinct source from ({self.rows([part])})"):
                if (shard := unknown if sources is None else shards.get(number)) and (part.table, number) not in taken:
                    taken.add((part.table, number))
                    due.setdefault(shard, []).append(number)
            for shard, numbers in due.items():
                self.write(part.table, shard, f"from ({self.rows([part])}) where source in {constant(numbers)}")

    def _readable(self, files: Mapping[str, Stat]) -> dict[str, Part | None]:
        """Each part or its spare, whichever can be read, by the path of the part."""
        parts: dict[str, Part | None] = {}
        for path, stat in files.items():
            original = original_path(path)
            if original.endswith(".parquet") and not parts.setdefault(original, None):
                (file,) = self._storage.local_paths([Part(_table(path), WHOLE, path, 0, stat.size)], fresh=True)
                with suppress(duckdb.Error, UnicodeDecodeError):
                    ((rows,),) = self._ask(f"select count(*) from ({parquet_select([file])})")
                    part = Part(_table(path), WHOLE, path, rows, stat.size)
                    parts[original] = None if parquet_faults({part: file}, 1, decode=True) else part
        return parts

    def _ask(self, sql: str) -> list[tuple]:
        return self._database.execute(sql).fetchall()


def _table(path: str) -> str:
    entry = entry_part(path, 0)
    return entry.table if entry else table_of(path)


def _version(path: str) -> int:
    return (part_origin(path) or (0, ""))[0]
