"""Writes files, ingests them, and gives the tables to query."""

import fcntl
import os
import shutil
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import cached_property

from losswatch.config import Config
from losswatch.pipeline.job import ingest
from losswatch.warehouse.connect import connect
from losswatch.warehouse.store import Warehouse

WRITTEN = datetime(2024, 6, 1, tzinfo=UTC)
TABLES = ["runs", "attempts", "settings", "config", "steps", "validations", "events", "changes", "findings"]


def write_files(folder, files, modified=WRITTEN):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        os.utime(path, (modified.timestamp(),) * 2)


class Ingested:
    def __init__(self, folder, files=None, **options):
        self.logs, self.warehouse = folder / "logs", Warehouse(str(folder / "warehouse"))
        self.logs.mkdir(parents=True, exist_ok=True)
        if files is not None:
            self.night(files, **options)

    def night(self, files=None, modified=WRITTEN, paths=None, config=None, **options):
        write_files(self.logs, files or {}, modified)
        self.result = ingest(self.warehouse, list(map(str, paths or [self.logs])), config or Config(), **options)
        vars(self).pop("connection", None)
        return self.result

    @cached_property
    def connection(self):
        return connect(self.result.snapshot)

    def rows(self, sql, *parameters):
        return self.connection.execute(sql, parameters).fetchall()

    def column(self, sql, *parameters):
        return [value for (value,) in self.rows(sql, *parameters)]

    def under(self, folder, columns, table, order="all"):
        """Rows of the runs that begin under `folder`."""
        runs = "select run_id from runs where starts_with(path, ?)"
        return self.rows(
            f"select {columns} from {table} where run_id in ({runs}) order by {order}", f"{self.logs}/{folder}/"
        )

    def tables(self):
        """Every row of every run, as text so that NaN equals itself."""
        return {
            f"{table} {row}"
            for table in TABLES
            for row in self.column(f"select ({table}, count(*))::varchar from {table} group by {table}")
        }


@contextmanager
def restored(folder):
    """Puts `folder` back as it was. A warehouse knows its logs by their paths, so a copy elsewhere would not do."""
    spare = shutil.copytree(folder, folder.with_name(f"{folder.name}-spare"))
    try:
        yield
    finally:
        shutil.rmtree(folder)
        spare.rename(folder)


@contextmanager
def common_folder(factory, name):
    """A folder that parallel workers hold in turn. An ingest that another has done there finds nothing new."""
    base = factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / name
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield folder


def public_archive(shared, factory):
    """The public logs and planted runs, long after their last line."""
    with common_folder(factory, "public") as folder:
        later = datetime.now(UTC) + timedelta(days=7)
        return Ingested(folder, {}, paths=[shared / "logs", shared / "planted"], now=later)


def rows(warehouse, sql):
    return connect(Warehouse(str(warehouse)).snapshot(), for_sql=sql).execute(sql).fetchall()


def all_rows(warehouse, logs):
    """Every row of every run, wherever the logs are."""
    select = " union all ".join(f"select '{table}' || {table}::varchar from {table}" for table in TABLES)
    return sorted(row.replace(str(logs), "").replace("'", "") for (row,) in rows(warehouse, select))
