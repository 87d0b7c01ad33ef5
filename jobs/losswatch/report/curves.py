"""The curves that are drawn beside a finding, in the report and in the dashboard."""

from collections.abc import Iterable

from duckdb import DuckDBPyConnection

from losswatch.sqlfiles import shipped
from losswatch.warehouse.connect import constant

_TITLES = {
    "loss": "training loss",
    "grad_norm": "gradient norm",
    "lr": "learning rate",
    "tokens_per_update": "tokens per update",
    "tgt_tok_s": "target tokens per second",
    "src_tok_s": "source tokens per second",
}


def finding_curves(connection: DuckDBPyConnection, finding_ids: Iterable[str], buckets: int = 80) -> DuckDBPyConnection:
    """Runs sql/charts/finding_curves.sql. Its rows are finding_id, series, curve, superseded, step and value."""
    connection.execute(f"set variable finding_ids = {constant(list(finding_ids))}::varchar[]")
    connection.execute(f"set variable buckets = {constant(buckets)}")
    return connection.execute(shipped("charts")["finding_curves"].text)


def curve_title(curve: str) -> str:
    return _TITLES.get(curve, curve)
