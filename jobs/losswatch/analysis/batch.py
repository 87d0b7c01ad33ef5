"""A run's batch in words, as `check` gives it for a config."""

from duckdb import DuckDBPyConnection

from losswatch.analysis.records import shipped_records
from losswatch.warehouse.connect import define_toolkit_views


def batch_arithmetic(extract: DuckDBPyConnection) -> str | None:
    """Of the one run in `extract`. None if its log and config do not give every factor."""
    define_toolkit_views(extract, "toolkits", "wording")
    return shipped_records(extract, "story/batch")[0]["arithmetic"]
