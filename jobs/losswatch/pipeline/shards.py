"""The tables that are stored in shards of whole runs, and the tasks that write and rewrite shards."""

from collections.abc import Collection, Iterable

from losswatch.pipeline.exchange import Exchange, Site, exchange_at
from losswatch.pipeline.stage import Models, Stage
from losswatch.pipeline.stages import DETECT, MODEL
from losswatch.warehouse import schema
from losswatch.warehouse.connect import literal
from losswatch.warehouse.layout import Part

# The global stages finish these, so the public tables of these names are theirs.
_UNFINISHED = ("runs", "findings")
_MADE_IN_ORDER = ("steps",)
_ORDER = {
    "runs": "run_id",
    "run_profiles": "run_id",
    "score_curves": "run_id, metric",
    "steps": "run_id, attempt, step",
    "validations": "run_id, attempt, step, line",
    "events": "run_id, attempt, step, line",
    "changes": "run_id, step, attempt, key",
    "findings": "run_id, step, finding_id",
}


def stored_name(stage: Stage, output: str) -> str:
    return output if output in schema.tables() and output not in _UNFINISHED else f"{stage.name}_{output}"


def sharded(*stages: Stage) -> dict[str, str]:
    """The stored tables of these stages, by default of both, each with the order of its rows."""
    return {
        stored_name(stage, output): _ORDER.get(output, "run_id, attempt")
        for stage in stages or (MODEL, DETECT)
        for output in stage.outputs
    }


def write_outputs(exchange: Exchange, models: Models, shard: str) -> list[Part]:
    parts = []
    for output, (table, order) in zip(models.stage.outputs, sharded(models.stage).items(), strict=True):
        select = models.output(output)
        parts += exchange.write(table, shard, select if output in _MADE_IN_ORDER else f"{select} order by {order}")
    return parts


def merge_shards(site: Site, parts: Collection[Part], orders: dict[str, str], condition: str, shard: str) -> list[Part]:
    """A task: writes the rows of `parts` that meet `condition` as one shard."""
    written = []
    with exchange_at(site) as exchange:
        for table, order in orders.items():
            if own := of_table(parts, table):
                rows = f"from ({exchange.select(own)}) where {condition}"
                written += exchange.write(table, shard, f"{rows} order by {order}" if len(own) > 1 else rows)
    return written


def among(values: Iterable[object], kind: str) -> str:
    """A subquery of ids. DuckDB plans one text much faster than a long list."""
    return f"(select unnest(string_split(nullif({literal(' '.join(map(str, values)))}, ''), ' '))::{kind})"


def of_table(parts: Iterable[Part], table: str) -> list[Part]:
    return [part for part in parts if part.table == table]
