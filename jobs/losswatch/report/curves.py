"""The curves that are drawn beside a finding, in the report and in the dashboard."""

from collections.abc import Sequence
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from losswatch.analysis.records import shipped_sql

_TITLES = {
    "loss": "training loss",
    "grad_norm": "gradient norm",
    "lr": "learning rate",
    "tokens_per_update": "tokens per update",
    "tgt_tok_s": "target tokens per second",
    "src_tok_s": "source tokens per second",
}


class Point(NamedTuple):
    superseded: bool
    step: int
    value: float | None  # None for NaN or infinity


Curves = dict[tuple[str, str], list[Point]]
"""One finding's points, by series (metric or cause) and curve."""


def finding_curves(connection: DuckDBPyConnection, finding_ids: Sequence[str], buckets: int = 80) -> dict[str, Curves]:
    curves: dict[str, Curves] = {finding_id: {} for finding_id in finding_ids}
    select = shipped_sql("lists/finding_curves", finding_ids=finding_ids, buckets=buckets)
    for finding_id, series, curve, *point in connection.execute(select).fetchall():
        curves[finding_id].setdefault((series, curve), []).append(Point(*point))
    return curves


def curve_title(curve: str) -> str:
    return _TITLES.get(curve, curve)
