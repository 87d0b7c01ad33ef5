"""Puts launches together into attempts and runs. It sees the whole index, so any nights equal one ingest."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from losswatch.pipeline.stage import Models, Stage
from losswatch.pipeline.tables import Tables
from losswatch.read.sources import Source, to_table


@contextmanager
def over_index(
    stage: Stage, tables: Tables, sources: list[Source], variables: Mapping[str, object] | None = None
) -> Iterator[Models]:
    """Opens a stage that has the link stage's inputs, and gives it all of them but `raw_progress`."""
    with stage.open(tables.database, variables) as models:
        models.give(
            sources=to_table(sources),
            launches=tables.select("index_launches"),
            config_facts=tables.select("index_configs"),
            earlier_attempts=tables.select("attempts"),
        )
        yield models


def give_progress(models: Models, tables: Tables, sources: str) -> None:
    """Gives the stage, as `raw_progress`, the shards that hold the sources in its table of that name."""
    models.build(sources)
    shards = models.connection.execute(f"select distinct shard from sources semi join {sources} using (source)")
    models.give(raw_progress=tables.raw("progress", {shard for (shard,) in shards.fetchall()}))
