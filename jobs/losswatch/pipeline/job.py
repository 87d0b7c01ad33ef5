"""One ingest: lists the sources, reads what is new, models the runs that changed, and commits once."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pyarrow.parquet as pq

from losswatch.analysis.records import shipped_sql
from losswatch.config import Config
from losswatch.engines.engine import Engine, InProcess
from losswatch.pipeline.compaction import compact_raw
from losswatch.pipeline.erasing import erase_forgotten
from losswatch.pipeline.fingerprints import index_fingerprint, model_fingerprint, reader_fingerprint
from losswatch.pipeline.indexing import update_index
from losswatch.pipeline.modelling import update_runs
from losswatch.pipeline.plan import make_plan, still_needed
from losswatch.pipeline.reading import Progress, read_new_files
from losswatch.pipeline.tables import opened_tables
from losswatch.read import sources as source_table
from losswatch.read.discover import companions, discover
from losswatch.read.sources import Source
from losswatch.warehouse.storage import explained
from losswatch.warehouse.store import Snapshot, Transaction, Warehouse


class Trouble(NamedTuple):
    path: str
    status: str
    reason: str


@dataclass(frozen=True)
class Ingested:
    snapshot: Snapshot
    files_seen: int
    missing: dict[str, str]  # the sources that could not be listed, with the cause
    files_read: int = 0
    troubles: list[Trouble] = field(default_factory=list)  # among the files that were read
    runs_modelled: int = 0
    committed: bool = False


def ingest(
    warehouse: Warehouse,
    paths: Sequence[str],
    config: Config,
    engine: Engine | None = None,
    progress: Progress = lambda stage, done, total: None,
    now: datetime | None = None,
) -> Ingested:
    """With no paths, only brings the runs and findings up to date with the code, the config and the clock."""
    with warehouse.transaction() as transaction:
        now = now or datetime.now(UTC)
        state, listing = transaction.state, discover(paths, config.exclude)
        version, first_source = transaction.snapshot.version + 1, state.get("next_source", 1)
        plan = make_plan(stored_sources(transaction), listing, version, first_source, reader_fingerprint())
        fingerprints = {"index": index_fingerprint(), "models": model_fingerprint(config)}
        gone_quiet = now.timestamp() >= (state.get("active_until") or float("inf"))
        if not (plan.changed or gone_quiet or state.get("fingerprints") != fingerprints):
            return Ingested(transaction.snapshot, len(listing.files), listing.failures)

        with explained("write", warehouse.location), opened_tables(transaction) as tables:
            read_new_files(plan, transaction, engine or InProcess(), progress)
            connection, sources = tables.connection, still_needed(plan)
            update_index(tables, sources, plan.new, state.get("fingerprints", {}).get("index") != fingerprints["index"])
            erase_forgotten(tables, sources)
            modelled = update_runs(tables, config, now, progress)
            connection.register("new_sources", source_table.to_table(plan.new))
            troubles = [Trouble(*row) for row in connection.execute(shipped_sql("ingest/troubles")).fetchall()]
            compact_raw(tables, sources)
            connection.register("sources", source_table.to_table(sources))
            tables.replace("index_sources", "select * replace (null::bigint as grew_from) from sources")
        state |= {"next_source": first_source + len(plan.new), "fingerprints": fingerprints}
        snapshot = transaction.commit()
        return Ingested(
            snapshot, len(listing.files), listing.failures, len(plan.new), troubles, modelled, committed=True
        )


def stored_sources(transaction: Transaction) -> list[Source]:
    files = [pq.ParquetFile(transaction.local_path(part)) for part in transaction.parts("index_sources")]
    return [source for file in files for source in source_table.from_table(file.read())]


@contextmanager
def scanned(
    paths: Sequence[str], config: Config, progress: Progress = lambda stage, done, total: None
) -> Iterator[Ingested]:
    """An ingest into a temporary warehouse, which is deleted on leaving. A named log brings the files beside it."""
    beside = companions(paths)
    with TemporaryDirectory(prefix="losswatch-") as folder:
        ingested = ingest(Warehouse(folder), [*paths, *beside], config, progress=progress)
        troubles = [file for file in ingested.troubles if file.path not in beside or file.status == "failed"]
        yield replace(ingested, troubles=troubles)
