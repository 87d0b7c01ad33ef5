"""The tasks that make the public rows of some whole runs from their raw rows, and then their findings."""

from dataclasses import dataclass, replace

import duckdb
import pyarrow as pa
import pyarrow.compute as pc

from losswatch.pipeline.detect import Rules, build_findings
from losswatch.pipeline.exchange import Exchange, Site, exchange_at, new_shard
from losswatch.pipeline.shards import of_table, stored_name, write_outputs
from losswatch.pipeline.stage import Models
from losswatch.pipeline.stages import DETECT, MODEL
from losswatch.warehouse import schema
from losswatch.warehouse.layout import Part

Links = dict[str, pa.Table]
"""The link stage's rows on some runs."""

# With more rows than this, one statement keeps the cores busy, and two at once would only take more memory.
_LIGHT_WEIGHT = 200_000

# Every row names its run and its file. As enums they take a fraction of the time and memory of texts.
_ENUMS = """
create type modelled_run as enum (select run_id from run_index order by all);
create type modelled_path as enum (
    select path from pieces union select unnest(checkpoints).path from pieces
    union select config_path from attempt_configs where config_path is not null order by all
)"""


@dataclass(frozen=True)
class Shard:
    """Runs that were modelled together, or a run that could not be."""

    run_ids: list[str]
    name: str
    parts: list[Part]
    failure: str | None = None


def links_of(links: Links, run_ids: list[str]) -> Links:
    wanted = pa.array(run_ids, pa.string())
    return {name: rows.filter(pc.is_in(rows["run_id"], wanted)) for name, rows in links.items()}


def model_runs(site: Site, links: Links, raw: list[Part], rules: Rules) -> list[Shard]:
    """A task: models the runs of `links` and runs the detectors on them."""
    with exchange_at(site) as exchange:
        return _model_or_isolate(exchange, links, raw, rules)


def detect_again(site: Site, parts: list[Part], rules: Rules, shard: str) -> list[Part]:
    """A task: runs the detectors on a stored shard."""
    with exchange_at(site) as exchange, DETECT.open(exchange.database, overlap=False) as models:
        for name in DETECT.inputs:
            own = of_table(parts, stored_name(MODEL, name))
            models.load(**{name: exchange.select(own) if own else schema.tables()[name].empty})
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
        models.give(**links, **exchange.raw(raw))
        models.connection.execute(_ENUMS)
        models.build(*stage.outputs)
        # On a few runs a copy costs less than planning the views behind an input each time that it is read.
        supply = detection.load if light else detection.give
        supply(**{name: _for_detectors(models, name, rules) for name in DETECT.inputs})
        build_findings(detection, rules)
        return write_outputs(exchange, models, shard) + write_outputs(exchange, detection, shard)


def _for_detectors(models: Models, output: str, rules: Rules) -> str:
    """A user's detector gets the public tables in their declared types."""
    declared = schema.tables().get(output)
    return declared.typed(f"({models.output(output)})") if declared and rules.own else models.output(output)
