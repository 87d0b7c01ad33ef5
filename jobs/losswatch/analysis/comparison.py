"""What differs among runs, and why their numbers may not compare. A run counts as its last attempt that trained."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection

from losswatch.analysis.queries import with_values
from losswatch.sqlfiles import shipped


class Difference(NamedTuple):
    key: str
    what: str | None  # in the words of changes.what
    values: list[str | None]  # one for each run, in the order given


class Caveat(NamedTuple):
    about: list[str]  # of training_loss, validation_loss, scores and speed
    text: str


def differing_settings(connection: DuckDBPyConnection, run_ids: Sequence[str]) -> list[Difference]:
    """The columns of `settings` that differ. They are named alike across toolkits."""
    return [Difference(*row) for row in _rows(connection, "differing_settings", run_ids)]


def differing_options(connection: DuckDBPyConnection, run_ids: Sequence[str]) -> list[Difference]:
    """The keys of `config` that differ. There are none between runs of different toolkits."""
    return [Difference(*row) for row in _rows(connection, "differing_options", run_ids)]


def caveats(connection: DuckDBPyConnection, run_ids: Sequence[str]) -> list[Caveat]:
    """Plain statements of why loss, scores or speed are not comparable. They quote run names and paths."""
    return [Caveat(*row) for row in _rows(connection, "caveats", run_ids)]


def _rows(connection: DuckDBPyConnection, name: str, run_ids: Sequence[str]) -> list[tuple[Any, ...]]:
    if len(set(run_ids)) < 2:
        return []
    return connection.execute(with_values(shipped("comparison")[name].text, {"runs": list(run_ids)})).fetchall()
