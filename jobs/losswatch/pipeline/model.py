"""The tasks that make the public rows of some whole runs from their raw rows, and then their findings."""

from dataclasses import dataclass, replace

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from losswatch.pipeline.detect import Rules, build_findings
from losswatch.pipeline.exchange import Exchange, Site, exchange_at, new_shard
from losswatch.pipeline.shards import of_table, stored_name, write_outputs
from losswatch.pipeline.stages import DETECT, MODEL
from losswatch.warehouse import schema
from losswatch.warehouse.layout import Part

Links = dict[str, pa.Table]
"""The link stage's rows on some runs, and their `launches`."""

# With more rows than this, one statement keeps the cores busy, and two at once would only take more memory.
_LIGHT_WEIGHT = 200_000


@dataclass(frozen=True)
class Shard:
    """Runs that were modelled together, or a run that could not be."""

    run_ids: list[str]
    name: str
    parts: list[Part]
    failure: str | None = None


def links_of(links: Links, run_ids: list[str]) -> Links:
    wanted = pa.array(run_ids, pa.string())
    own = {name: rows.filter(pc.is_in(rows["run_id"], wanted)) for name, rows in links.items() if name != "launches"}
    launches = links["launches"]
    return own | {"launches": launches.filter(pc.is_in(launches["launch"], own["pieces"]["launch"].combine_chunks()))}


def model_runs(site: Site, links: Links, raw: list[Part], rules: Rules) -> list[Shard]:
    """A task: models the runs of `links` and runs the detectors on them."""
    with exchange_at(site) as exchange:
        return _model_or_isolate(exchange, links, raw, rules)


def detect_again(site: Site, parts: list[Part], rules: Rules, shard: str) -> list[Part]:
    """A task: runs the detectors on a stored shard."""
    with exchange_at(site) as exchange, DETECT.open(exchange.database, overlap=False) as models:
        for name in DETECT.inputs:
            own = of_table(parts, stored_name(MODEL, name))
            # Detectors read their inputs many times, so Parquet is decoded once.
            select = exchange.select(own) if own else schema.tables()[name].empty
            models.connection.execute(f"create table {name} as {select}")
        build_findings(models, rules)
        return write_outputs(exchange, models, shard)


def _model_or_isolate(exchange: Exchange, links: Links, raw: list[Part], rules: Rules) -> list[Shard]:
    """A number that the SQL cannot take costs its own run, which halving finds, and not the others."""
    run_ids, shard = links["run_index"]["run_id"].to_pylist(), new_shard()
    try:
        return [Shard(run_ids, shard, _model(exchange, links, raw, rules, shard))]
    except (duckdb.DataError, duckdb.InvalidInputException) as error:
        if len(run_ids) == 1:
            return [Shard(run_ids, "", [], f"a number in its run is out of range ({str(error).splitlines()[0]})")]
    halves = (run_ids[: len(run_ids) // 2], run_ids[len(run_ids) // 2 :])
    return [shard for half in halves for shard in _model_or_isolate(exchange, links_of(links, half), raw, rules)]


def _model(exchange: Exchange, links: Links, raw: list[Part], rules: Rules, shard: str) -> list[Part]:
    stage = replace(MODEL, toolkits=frozenset(links["run_processes"]["toolkit"].unique().to_pylist()))
    database, light = exchange.database, pc.sum(links["run_index"]["weight"]).as_py() < _LIGHT_WEIGHT
    with stage.open(database, overlap=light) as models, DETECT.open(database, overlap=light) as detection:
        models.give(batch="select run_id from run_index", **links, **exchange.raw(raw))
        models.build(*stage.outputs)
        detection.give(**{name: models.output(name) for name in DETECT.inputs})
        build_findings(detection, rules)
        return write_outputs(exchange, models, shard) + write_outputs(exchange, detection, shard)
