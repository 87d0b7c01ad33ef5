"""How a task reads and writes the warehouse's Parquet files, on whichever machine it runs."""

import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow as pa
from duckdb import DuckDBPyConnection

from losswatch.errors import LosswatchError
from losswatch.pipeline.database import job_database
from losswatch.read.rows import SCHEMAS
from losswatch.warehouse.connect import literal, parquet_select
from losswatch.warehouse.layout import Part, checksum
from losswatch.warehouse.location import S3, resolve
from losswatch.warehouse.storage import DamageError

_PARQUET = "(format parquet, compression zstd, compression_level 1, parquet_version v2, dictionary_size_limit 4096)"


@dataclass(frozen=True)
class Site:
    """What a task knows of the transaction that it works for."""

    job: str
    location: str
    paths: dict[str, str]  # by table: a path from the transaction, after which a task names its files


class Exchange:
    def __init__(self, site: Site, database: DuckDBPyConnection, scratch: Path) -> None:
        self.site, self.database, self.scratch = site, database, scratch
        self._checked: set[Part] = set()

    def fetch(self, part: Part) -> str:
        """The part as a local file, checked so that damage is not copied into a file with a good checksum."""
        file = self._local(part)
        if part.checksum and part not in self._checked and Path(file).exists() and checksum(file) != part.checksum:
            raise DamageError(self.site.location, part.path, "is damaged: its content is not what was written")
        self._checked.add(part)
        return file

    def _local(self, part: Part) -> str:
        url = f"{self.site.location}/{part.path}"
        if not url.startswith(S3):
            return url
        copy = self.scratch / part.path.replace("/", "-")
        if not copy.exists():
            store, key = resolve(url)
            with store.open_input_stream(key) as source, copy.open("wb") as target:
                shutil.copyfileobj(source, target, 8 << 20)
        return str(copy)

    def select(self, parts: Sequence[Part]) -> str:
        return parquet_select([self.fetch(part) for part in parts])

    def raw(self, parts: Sequence[Part]) -> dict[str, str | pa.Table]:
        """The raw tables that these parts make up."""
        return {
            f"raw_{name}": raw_input(name, [self.fetch(part) for part in parts if part.table == f"raw_{name}"])
            for name in SCHEMAS
        }

    def write(self, table: str, shard: str, select: str) -> list[Part]:
        """Stores the rows of `select` as one part, if there are any."""
        file = self.scratch / f"{secrets.token_hex(8)}.parquet"
        with self.database.cursor() as connection:
            rows = write_parquet(connection, select, file)
        return [self.publish(table, shard, file, rows)] if rows else []

    def publish(self, table: str, shard: str, file: Path, rows: int) -> Part:
        """Every try of a task has its own names, so one that was given up for lost cannot touch a committed file."""
        path = f"{self.site.paths[table].removesuffix('.parquet')}-{secrets.token_hex(4)}.parquet"
        part, url = Part(table, shard, path, rows, file.stat().st_size, checksum(file)), f"{self.site.location}/{path}"
        if url.startswith(S3):
            store, key = resolve(url)
            with file.open("rb") as source, store.open_output_stream(key) as target:
                shutil.copyfileobj(source, target, 8 << 20)
        elif Path(url).parent.is_dir():
            shutil.move(file, url, copy_function=shutil.copyfile)
        else:
            raise LosswatchError(
                f"An executor cannot write {url}, and nothing was committed. "
                "The warehouse must be on S3, or mounted at the same path on every machine."
            )
        return part


@contextmanager
def exchange_at(site: Site) -> Iterator[Exchange]:
    with job_database(site.job) as database, TemporaryDirectory(prefix="losswatch-") as scratch:
        yield Exchange(site, database, Path(scratch))


def raw_input(name: str, files: Sequence[str]) -> str | pa.Table:
    """The raw table `name` as a select of local files, or as an empty table."""
    return parquet_select(files) if files else SCHEMAS[name].empty_table()


def write_parquet(connection: DuckDBPyConnection, select: str, file: Path) -> int:
    ((rows,),) = connection.execute(f"copy ({select}) to {literal(str(file))} {_PARQUET}").fetchall()
    return rows


def new_shard() -> str:
    return secrets.token_hex(6)
