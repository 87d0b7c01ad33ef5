"""One ingest: lists the sources, reads what is new, models the runs that changed, and commits once."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from math import inf
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow.parquet as pq

from losswatch.config import Config
from losswatch.engines.engine import Engine, InProcess
from losswatch.pipeline.compaction import compact_raw
from losswatch.pipeline.detect import Rules
from losswatch.pipeline.discover import companions, discover
from losswatch.pipeline.erasing import erase_forgotten
from losswatch.pipeline.fingerprints import NO_FINGERPRINTS, reader_fingerprint, stage_fingerprints
from losswatch.pipeline.fleet import update_fleet
from losswatch.pipeline.forecasts import NEXT_LOOK
from losswatch.pipeline.index import index_stored, read_new_files, store_index
from losswatch.pipeline.link import MARKS, give_progress, over_index, unmatched
from losswatch.pipeline.plan import Plan, make_plan, still_needed
from losswatch.pipeline.schedule import FAILED_RUNS, Trouble, Updated, detect_in_shards, update_shards
from losswatch.pipeline.stages import LINK
from losswatch.pipeline.tables import Tables, opened_tables
from losswatch.pipeline.workers import Progress, Workers
from losswatch.read import sources as source_table
from losswatch.read.sources import Source
from losswatch.warehouse.storage import explained
from losswatch.warehouse.store import Snapshot, Transaction, Warehouse

_UNMATCHED = "the config names it in join_logs or separate_logs, but no log has that path"


@dataclass(frozen=True)
class Ingested:
    snapshot: Snapshot
    files_seen: int
    missing: dict[str, str]  # the sources that could not be listed, with the cause
    files_read: int = 0
    troubles: list[Trouble] = field(default_factory=list)  # among the files that were read
    runs_modelled: int = 0
    committed: bool = False

    @property
    def problems(self) -> list[str]:
        return [f"{source}: {cause.rstrip('.')}." for source, cause in self.missing.items()]


def ingest(
    warehouse: Warehouse,
    paths: Sequence[str],
    config: Config,
    engine: Engine | None = None,
    progress: Progress = lambda stage, done, total: None,
    now: datetime | None = None,
    *,
    temporary: bool = False,
) -> Ingested:
    """With no paths, only brings the runs and findings up to date with the code, the config and the clock.

    A `temporary` warehouse is never ingested into again, so it needs no fingerprints.
    """
    rules, link_settings = Rules.of(config), {"quiet_after_hours": config.quiet_after_hours}
    overrules = {"join": [list(group) for group in config.join_logs], "separate": list(config.separate_logs)}
    with warehouse.transaction() as transaction, closing(engine or InProcess()) as engine:
        now = now or datetime.now(UTC)
        state, listing = transaction.state, discover(paths, config.exclude, companions(paths))
        version, first_source = transaction.snapshot.version + 1, state.get("next_source", 1)
        reader = "" if temporary else reader_fingerprint()
        fingerprints = NO_FINGERPRINTS if temporary else stage_fingerprints(rules, link_settings | overrules)
        plan = make_plan(stored_sources(transaction), listing, version, first_source, reader)
        outdated = _outdated_stages(state, fingerprints, plan, now)
        if not outdated:
            return Ingested(transaction.snapshot, len(listing.files), listing.failures)

        # `forget` has no config, and must link as this ingest does.
        state["overrules"] = overrules
        variables = {"now": now.astimezone(UTC).replace(tzinfo=None), "version": version}
        with explained("write", warehouse.location), opened_tables(transaction) as tables:
            workers, updated = Workers(engine, tables.database, progress), Updated(0, set(), [])
            if "link" in outdated:
                linking = variables | link_settings | {"fingerprint": fingerprints["model"]}
                updated = _update_runs(plan, tables, workers, rules, outdated, linking)
            detected = detect_in_shards(tables, workers, rules, updated.shards) if "detect" in outdated else 0
            engine.close()
            updated.troubles.extend(update_fleet(tables, rules, variables))
        state |= {"next_source": first_source + len(plan.new), "fingerprints": fingerprints}
        snapshot, runs = transaction.commit(), updated.runs + detected
        return Ingested(
            snapshot, len(listing.files), listing.failures, len(plan.new), updated.troubles, runs, committed=True
        )


def _outdated_stages(state: Mapping[str, Any], fingerprints: dict[str, str], plan: Plan, now: datetime) -> set[str]:
    """Those whose code or settings have changed, and those that new files or the clock alone give work to."""
    stored = state.get("fingerprints", {})
    outdated = {stage for stage, fingerprint in fingerprints.items() if stored.get(stage) != fingerprint}
    retries = "detect" in outdated and state.get(FAILED_RUNS)
    if plan.changed or "model" in outdated or retries or now.timestamp() >= (state.get("active_until") or inf):
        outdated.add("link")
    if now.timestamp() >= (state.get(NEXT_LOOK) or inf):
        outdated.add("fleet")
    return outdated


def _update_runs(
    plan: Plan, tables: Tables, workers: Workers, rules: Rules, outdated: set[str], variables: Mapping[str, object]
) -> Updated:
    """Reads, indexes and links, and has the runs that changed modelled."""
    facts = read_new_files(plan, tables, workers)
    sources = still_needed(plan)
    if "index" in outdated:
        just_read = {source.source for source in plan.new}
        facts += index_stored([source for source in sources if source.source not in just_read], tables, workers)
    store_index(tables, sources, facts, keep="index" not in outdated)
    erase_forgotten(tables, sources, plan.new)
    with over_index(LINK, tables, sources, variables) as link:
        give_progress(link, tables, "probed_launches")
        link.build(*LINK.outputs)
        updated = update_shards(link, tables, workers, rules, outdated)
        tables.replace(MARKS, link.output("run_marks"))
        first_to_go_quiet = f"select epoch(min(active_until)) from ({link.output('run_index')})"
        (tables.transaction.state["active_until"],) = tables.column(first_to_go_quiet)
    patterns = unmatched(tables.transaction.state["overrules"], sources)
    updated.troubles.extend(Trouble(pattern, "skipped", _UNMATCHED) for pattern in patterns)
    compact_raw(tables, workers, sources)
    for source in plan.new:
        source.grew_from = None
    tables.replace("index_sources", source_table.to_table(sources))
    return updated


def stored_sources(transaction: Transaction) -> list[Source]:
    files = [pq.ParquetFile(transaction.local_path(part)) for part in transaction.parts("index_sources")]
    return [source for file in files for source in source_table.from_table(file.read())]


@contextmanager
def scanned(
    paths: Sequence[str], config: Config, progress: Progress = lambda stage, done, total: None
) -> Iterator[Ingested]:
    """An ingest into a temporary warehouse, which is deleted on leaving."""
    with TemporaryDirectory(prefix="losswatch-") as folder:
        yield ingest(Warehouse(folder), paths, config, progress=progress, temporary=True)
