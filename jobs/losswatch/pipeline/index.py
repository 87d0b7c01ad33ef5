"""Reads and indexes files in tasks. The index has a few facts on each launch and config: enough to link them."""

import errno
import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from losswatch.errors import LosswatchError
from losswatch.pipeline.exchange import Exchange, Site, exchange_at, new_shard, raw_input
from losswatch.pipeline.plan import Plan, share
from losswatch.pipeline.stages import INDEX, RAW
from losswatch.pipeline.tables import Tables
from losswatch.pipeline.workers import Workers
from losswatch.read.rows import SCHEMAS
from losswatch.read.sources import Source, to_table
from losswatch.read.task import Task, run_task
from losswatch.warehouse.layout import Part

# The stored table that each output of the stage goes to.
INDEX_TABLES = {"new_launches": "index_launches", "new_config_facts": "index_configs"}
_SIGHTED = pa.schema(dict.fromkeys(("source", "line", "seen"), pa.int64()))

Facts = dict[str, pa.Table]


@dataclass(frozen=True)
class Read:
    sources: list[Source]
    parts: list[Part]
    facts: Facts


def read_and_index(site: Site, sources: list[Source], earlier: dict[str, Source], sighted: pa.Table) -> Read:
    """A task. `earlier` has the last reading of each file that may have grown, and `sighted` its launches."""
    with exchange_at(site) as exchange:
        files, shard = {name: str(exchange.scratch / name) for name in SCHEMAS}, new_shard()
        outcome = run_task(Task([replace(source) for source in sources], earlier, files))
        for source in outcome.sources:
            source.shard = shard if source.kind else None
        raw = {f"raw_{name}": raw_input(name, [files[name]] if name in outcome.written else []) for name in SCHEMAS}
        facts = _index(exchange, outcome.sources, raw, sighted)
        parts = [
            exchange.publish(f"raw_{name}", shard, Path(files[name]), rows)
            for name, (rows, _) in outcome.written.items()
        ]
    return Read(outcome.sources, parts, facts)


def index_again(site: Site, sources: list[Source], parts: list[Part], sighted: pa.Table) -> Facts:
    """A task: indexes sources from their stored raw rows."""
    with exchange_at(site) as exchange:
        return _index(exchange, sources, exchange.raw(parts), sighted)


def _index(exchange: Exchange, sources: list[Source], raw: dict[str, str | pa.Table], sighted: pa.Table) -> Facts:
    with INDEX.open(exchange.database) as models:
        models.give(new_sources=to_table([source for source in sources if source.kind]), stored_launches=sighted, **raw)
        models.build(*INDEX.outputs)
        return {name: models.table(name) for name in INDEX.outputs}


def read_new_files(plan: Plan, tables: Tables, workers: Workers) -> list[Facts]:
    """Adds the files' raw rows to `tables`, and leaves in `plan.new` what the tasks learned of each file."""
    if not plan.unread:
        return []
    site, sighted, tasks = tables.site(RAW), _sighted(tables), []
    for group in share(plan.unread, workers.engine.workers):
        earlier = {source.path: plan.earlier[source.path] for source in group if source.path in plan.earlier}
        tasks.append(partial(read_and_index, site, group, earlier, _of_sources(sighted, list(earlier.values()))))
    results = list(workers.run("Reading", tasks))
    for result in results:
        _require_visible(result.sources)
        tables.add(result.parts)
    read = {source.source: source for result in results for source in result.sources}
    plan.new = [read.get(source.source, source) for source in plan.new]
    return [result.facts for result in results]


def index_stored(sources: Sequence[Source], tables: Tables, workers: Workers) -> list[Facts]:
    """Indexes sources whose raw rows are stored, a shard to a task."""
    site, sighted, raw = tables.site(()), _sighted(tables), tables.by_shard(RAW)
    shards: dict[str, list[Source]] = {}
    for source in sources:
        if source.shard:
            shards.setdefault(source.shard, []).append(source)
    tasks = [
        partial(index_again, site, group, raw.get(shard, []), _of_sources(sighted, group))
        for shard, group in shards.items()
    ]
    return list(workers.run("Indexing", tasks))


def store_index(tables: Tables, sources: list[Source], facts: list[Facts], keep: bool) -> None:
    """Writes `facts` as the index, less the sources that have gone. With `keep` they join the stored index."""
    if not (facts or keep):
        facts = [index_again(tables.site(()), [], [], _SIGHTED.empty_table())]
    needed = pa.table({"source": pa.array([source.source for source in sources], pa.int64())})
    for name, table in INDEX_TABLES.items():
        new = {"new_facts": pa.concat_tables(found[name] for found in facts)} if facts else {}
        selects = [tables.select(table)] * keep + [f"from {given}" for given in new]
        with tables.registered(needed=needed, **new):
            rows = " union all by name ".join(selects)
            tables.replace(table, f"from ({rows}) semi join needed using (source) order by source")


def _sighted(tables: Tables) -> pa.Table:
    """The version that first had each stored launch, which a launch keeps as its file grows."""
    if not tables.parts("index_launches"):
        return _SIGHTED.empty_table()
    return tables.database.sql(f"select source, line, seen from ({tables.select('index_launches')})").to_arrow_table()


def _of_sources(rows: pa.Table, sources: Sequence[Source]) -> pa.Table:
    return rows.filter(pc.is_in(rows["source"], pa.array([source.source for source in sources], pa.int64())))


def _require_visible(sources: list[Source]) -> None:
    """A task that found none of its files, though they are here, ran on a machine without their mount."""
    missed = all(source.reason == os.strerror(errno.ENOENT) for source in sources)
    if missed and os.path.exists(path := sources[0].path):  # noqa: PTH110
        raise LosswatchError(
            f"An executor cannot see {path}, and nothing was committed. "
            "The logs must be on S3, or mounted at the same path on every machine."
        )
