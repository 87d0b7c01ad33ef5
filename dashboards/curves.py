"""Loads a run's curves and marks on the axis of the reader's choice."""

from collections.abc import Sequence
from dataclasses import dataclass

import pyarrow as pa

from losswatch.analysis.records import Record, with_values
from losswatch.report.curves import Curves, finding_curves

from .data import QUERIES, Data, per_version

AXES = {"Steps": "Step", "Tokens": "Target tokens", "Hours": "Hours of training", "Epochs": "Epochs"}
BUCKETS = 400

Window = tuple[float, float]


@dataclass(frozen=True)
class Track:
    """One run along one axis."""

    data: Data
    run_id: str
    axis: str

    def contents(self) -> dict[str, Record]:
        """The curves that the run has, each with its number of `points` and its `first` and `last` position."""
        return _contents(self.data, self.run_id, self.axis)

    def points(self, curves: Sequence[str], window: Window, smoothing: int = 1, buckets: int = BUCKETS) -> pa.Table:
        progress, scores = _placed(self.data, self.run_id, self.axis)
        choices = {"curves": curves, "low": window[0], "high": window[1], "reach": smoothing // 2, "buckets": buckets}
        return self.data.table("curves", progress=progress, scores=scores, **choices)

    def marks(self, step: int | None = None) -> list[Record]:
        """With a mark of its own at `step`."""
        return self._place(self.data.table("marks", run=self.run_id, step=step))

    def forecasts(self) -> list[Record]:
        """Where each curve of a running run is expected to end."""
        forecasts = self.data.table("forecasts", runs=[self.run_id])
        return self._place(forecasts) if forecasts else []

    def same_stretch(self, window: Window, axis: str) -> list[float]:
        """The ends of `window` on another axis. Empty if the run has no lines there."""
        here, there = (_placed(self.data, self.run_id, each)[0] for each in (self.axis, axis))
        (ends,) = self.data.rows("same_stretch", here=here, there=there, low=window[0], high=window[1])
        return [end for end in ends.values() if end is not None]

    def _place(self, rows: pa.Table) -> list[Record]:
        progress, _ = _placed(self.data, self.run_id, self.axis)
        return self.data.rows("place", progress=progress, unplaced=rows, axis=self.axis)

    def extent(self, marks: Sequence[Record] = ()) -> Window:
        ends = [curve[end] for curve in self.contents().values() for end in ("first", "last")]
        ends += [mark["along"] for mark in marks]
        low, high = min(ends, default=0), max(ends, default=0)
        return (low, high) if low < high else (low - 1, high + 1)

    def window_around(self, marks: Sequence[Record], curve: str | None, whole: Window) -> Window:
        """A stretch that holds `marks`, and enough of `curve` on both sides to show its trend."""
        if not marks or curve not in self.contents():
            return whole
        low, high = min(mark["along"] for mark in marks), max(mark["along"] for mark in marks)
        share = max(0.03, (6 if curve.startswith("validation") else 30) / self.contents()[curve]["points"])
        if marks[0]["look"] == "linked":
            share /= 2  # one step, which is to stand apart from other occurrences
        margin = max((high - low) / 4, (whole[1] - whole[0]) * share)
        return max(low - margin, whole[0]), min(high + margin, whole[1])


def curves_of_findings(data: Data, finding_ids: Sequence[str]) -> dict[str, Curves]:
    with data.cursor() as cursor:
        return finding_curves(cursor, finding_ids)


@per_version(entries=16)
def _placed(data: Data, run_id: str, axis: str) -> tuple[pa.Table, pa.Table]:
    with data.cursor() as cursor:
        along = with_values(QUERIES[f"along_{axis.lower()}"].text, {"run": run_id})
        cursor.execute(f"create temporary view along_axis as\n{along}")
        progress = cursor.sql(QUERIES["progress"].text).to_arrow_table()
    return progress, data.table("place", progress=progress, unplaced=data.table("scores", run=run_id), axis=axis)


@per_version(entries=64)
def _contents(data: Data, run_id: str, axis: str) -> dict[str, Record]:
    progress, scores = _placed(data, run_id, axis)
    return {row["curve"]: row for row in data.rows("contents", progress=progress, scores=scores)}
