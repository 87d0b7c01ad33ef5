"""Puts launches together into attempts and runs. It sees the whole index, so any nights equal one ingest."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from fnmatch import filter as matching

import pyarrow as pa

from losswatch.pipeline.stage import Models, Stage
from losswatch.pipeline.tables import Tables
from losswatch.read.sources import Source, to_table

MARKS = "index_marks"
_NO_MARKS = "select '' as run_id, 0::ubigint as mark where false"
OVERRULES = pa.schema({"path": pa.string(), "joined_group": pa.int64(), "separate": pa.bool_()})

Overrules = Mapping[str, list]
"""The user's word on logs: under `join`, lists of paths or globs, and under `separate`, one such list."""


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
            overrules=_overrules(tables.transaction.state.get("overrules", {}), sources),
            earlier_runs=tables.select("runs"),
            earlier_attempts=tables.select("attempts"),
            earlier_marks=tables.select(MARKS) or _NO_MARKS,
        )
        yield models


def give_progress(models: Models, tables: Tables, sources: str) -> None:
    """Gives the stage, as `raw_progress`, the shards that hold the sources in its table of that name."""
    models.build(sources)
    shards = models.connection.execute(f"select distinct shard from sources semi join {sources} using (source)")
    models.give(raw_progress=tables.raw("progress", {shard for (shard,) in shards.fetchall()}))


def unmatched(overrules: Overrules, sources: list[Source]) -> list[str]:
    """The paths and globs that name no log."""
    patterns = [pattern for group in [*overrules.get("join", []), overrules.get("separate", [])] for pattern in group]
    return [pattern for pattern in patterns if not _named([pattern], sources)]


def _overrules(overrules: Overrules, sources: list[Source]) -> pa.Table:
    """One row per log that the user has named. Lists to join that share a log become one group."""
    groups: list[set[str]] = []
    for patterns in overrules.get("join", []):
        paths = _named(patterns, sources)
        sharing = [group for group in groups if group & paths]
        groups = [group for group in groups if not group & paths] + [paths.union(*sharing)]
    numbers = {path: number for number, group in enumerate(groups) for path in group}
    separate = _named(overrules.get("separate", []), sources)
    rows = [
        {"path": path, "joined_group": numbers.get(path), "separate": path in separate}
        for path in {*numbers, *separate}
    ]
    return pa.Table.from_pylist(rows, OVERRULES)


def _named(patterns: list[str], sources: list[Source]) -> set[str]:
    logs = {source.path for source in sources if source.kind in ("log", "tensorboard")} if patterns else set()
    return {path for pattern in patterns for path in ([pattern] if pattern in logs else matching(logs, pattern))}
