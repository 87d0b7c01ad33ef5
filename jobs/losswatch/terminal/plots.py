"""Small plots of a run's curves in block characters, on one axis of steps."""

import math
from collections import defaultdict
from collections.abc import Sequence

from losswatch.analysis.curves import best_validation_loss
from losswatch.analysis.records import Record
from losswatch.display import printable
from losswatch.terminal.prose import number

LABEL_WIDTH = 25
SCALE_WIDTH = 22

_BLOCKS = " ▁▂▃▄▅▆▇█"
_NOT_FINITE = "x"
_LEVELS = {"lr": "learning rate", "tokens_per_update": "tokens per update", "tgt_tok_s": "target tok/s"}


def plot_lines(points: list[Record], run: Record, columns: int) -> list[str]:
    """`points` are the rows of story/curves.sql for this many columns."""
    curves: dict[str, dict[int, float]] = defaultdict(dict)
    for point in points:
        curves[point["curve"]][point["position"]] = point["value"]
    first, last = points[0]["first_step"], points[0]["last_step"]
    lines = _curve("training loss", curves["loss"], rows=5)
    for name in dict.fromkeys([*best_validation_loss(points), f"validation {run['best_metric']}"]):
        lines += _curve(name, curves[name], rows=2)
    for name, label in _LEVELS.items():
        lines += _curve(label, curves[name], rows=1, from_zero=True)
    if not lines:
        return []

    marks = [(attempt["resumed_from"], "^") for attempt in run["attempts"][1:]]
    marks += [(step, "!") for f in run["findings"] if f["severity"] != "info" for step in f["steps"] or [f["step"]]]
    axis = ["─"] * columns
    for step, mark in marks:
        if step is not None and first <= step <= last:
            axis[min((step - first) * columns // (last - first), columns - 1)] = mark
    key = "  ".join(text for mark, text in [("^", "^ restart"), ("!", "! finding")] if mark in axis)
    ends = f"{first:,}" + f" {last:,}".rjust(columns - len(f"{first:,}"))
    return [*lines, _row("", "".join(axis), key), _row("step", ends, "")]


def bars(values: Sequence[float | None], low: float, high: float, rows: int) -> list[str]:
    """The lines of a bar plot, top first. `low` is the shortest bar, and anything from `high` up the tallest."""
    eighths = rows * 8 - 1

    def character(value: float | None, row: int) -> str:
        if value is None or not math.isfinite(value):
            return " " if value is None or row else _NOT_FINITE
        share = min(max((value / 2 - low / 2) / (high / 2 - low / 2), 0), 1) if high / 2 > low / 2 else 0.5
        return _BLOCKS[min(max(1 + round(share * eighths) - row * 8, 0), 8)]

    return ["".join(character(value, row) for value in values) for row in reversed(range(rows))]


def _curve(label: str, means: dict[int, float], rows: int, from_zero: bool = False) -> list[str]:
    if len(means) < 2:
        return []
    # A value holds until the next one, so that sparse validations still make a curve.
    values: list[float | None] = []
    for position in range(max(means) + 1):
        values.append(means.get(position, values[-1] if values else None))
    finite = [value for value in means.values() if math.isfinite(value)] or [0]
    low, high = min(finite), max(finite)
    if from_zero:
        scale = number(low) if number(low) == number(high) else f"{number(low)} to {number(high)}"
        return [_row(label, bars(values, 0, high, rows)[0], scale)]
    # The first steep fall would flatten all that follows it.
    later = [value for value in values[len(values) // 8 :] if value is not None and math.isfinite(value)]
    top = min(high, low + 1.25 * (max(later) - low)) if later and max(later) > low else high
    scales = [number(top) + ("+" if top < high else ""), *[""] * (rows - 2), number(low)]
    labels = [label, *[""] * (rows - 1)]
    return list(map(_row, labels, bars(values, low, top, rows), scales))


def _row(label: str, drawing: str, scale: str) -> str:
    return f"  {printable(label)[: LABEL_WIDTH - 3]:<{LABEL_WIDTH - 2}}{drawing} {scale}".rstrip()
