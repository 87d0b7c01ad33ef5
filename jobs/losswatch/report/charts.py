"""Lays out a finding's curve in the coordinates of an SVG picture."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from losswatch.report.curves import Curves, Point, curve_title

WIDTH = 440
_LEFT, _RIGHT, _TOP, _BOTTOM = 54, 12, 20, 20
_HEIGHTS = {"metric": 160, "cause": 96}
# A curve that spans more than this ratio gets a log scale.
_LOG_RATIO = 30
_MOST_MARKS = 60


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    start: float  # where `low` is drawn
    end: float
    log: bool = False

    def at(self, value: float) -> float:
        low, high, value = (math.log(v) if self.log else v / 2 for v in (self.low, self.high, value))
        share = (value - low) / (high - low) if high > low else 0.5
        return round(self.start + min(max(share, 0), 1) * (self.end - self.start), 1)

    def ticks(self) -> list[tuple[float, str]]:
        """Two to five round values."""
        if self.log:
            powers = range(math.ceil(math.log10(self.low)), math.floor(math.log10(self.high)) + 1)
            values = [10.0**power for power in powers[:: len(powers) // 5 + 1]]
        elif (least := self.high / 4 - self.low / 4) > abs(self.high) * 1e-6:
            unit = 10.0 ** math.floor(math.log10(least))
            gap = next(factor * unit for factor in (1, 2, 5, 10) if factor * unit >= least * 0.9)
            values = [count * gap for count in range(math.ceil(self.low / gap), math.floor(self.high / gap) + 1)]
        else:
            values = [self.low]
        return [(self.at(value), f"{value:,.0f}" if 1e3 <= abs(value) < 1e7 else f"{value:.5g}") for value in values]


@dataclass(frozen=True)
class Chart:
    series: str
    title: str
    height: int
    x: Axis
    y: Axis
    lines: list[tuple[bool, str]]  # whether its steps were thrown away, and its SVG points
    not_finite: list[float]
    marks: list[float]
    band: tuple[float, float] | None


def lay_out(finding: Mapping[str, Any], curves: Curves) -> list[Chart]:
    """One chart for each (series, curve), all over the same steps."""
    occurrences = [step for step in finding["steps"] or [finding["step"]] if step is not None]
    steps = [point.step for points in curves.values() for point in points] + occurrences
    x = Axis(min(steps, default=0), max(steps, default=0), _LEFT, WIDTH - _RIGHT)
    marks = sorted({x.at(step) for step in occurrences[:: len(occurrences) // _MOST_MARKS + 1]})
    band = (marks[0], x.at(finding["end_step"])) if finding["end_step"] and len(marks) == 1 else None
    charts = []
    for (series, curve), points in curves.items():
        values = [point.value for point in points if point.value is not None]
        low, high, height = min(values, default=0), max(values, default=0), _HEIGHTS[series]
        y = Axis(low, high, height - _BOTTOM, _TOP, log=0 < low < high / _LOG_RATIO)
        title = curve_title(curve) + (" (log scale)" if y.log else "")
        not_finite = [x.at(point.step) for point in points if point.value is None]
        charts.append(Chart(series, title, height, x, y, _lines(points, x, y), not_finite, marks, band))
    return charts


def _lines(points: Sequence[Point], x: Axis, y: Axis) -> list[tuple[bool, str]]:
    """A line breaks at a value that is not finite. Its first point is given twice, so that a lone one is a dot."""
    lines = []
    for (superseded, _), stretch in groupby(points, lambda point: (point.superseded, point.value is None)):
        if places := [f"{x.at(step):g},{y.at(value):g}" for _, step, value in stretch if value is not None]:
            lines.append((superseded, " ".join([places[0], *places])))
    return lines
