"""Finds the steps of the console's entries, which print only their epoch."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from losswatch.toolkits.huggingface.history import Entry, epoch_error

_MOST_INTERVALS = 2000


@dataclass(frozen=True)
class Bar:
    """One drawing of a tqdm bar."""

    step: int
    total: int
    elapsed: int


def by_bars(entries: Sequence[Entry], bars: Sequence[Bar | None], last: int | None, interval: int | None) -> bool:
    """Gives each entry the step of its bar, unless the steps then make no sense. The last bar may be yet to come."""
    if not entries or len(bars) < len(entries) - 1 or not all(bars[: len(entries) - 1]):
        return False
    pairs = [(entry, bar) for entry, bar in zip(entries, bars, strict=False) if bar]
    steps = ([last] if last else []) + [bar.step for entry, bar in pairs if "loss" in entry.values]
    if (
        not (pairs or (last and interval and "loss" in entries[0].values))
        or len({bar.total for _, bar in pairs}) > 1
        or any(a >= b for a, b in pairwise(steps))
    ):
        return False
    interval = steps[-1] - steps[-2] if len(steps) > 1 else interval
    if len(pairs) < len(entries):
        if "loss" in entries[-1].values and steps and interval:
            entries[-1].step = steps[-1] + interval
        else:
            entries[-1].step = pairs[-1][1].step if entries[-1].epoch == pairs[-1][0].epoch else -1
    for entry, bar in pairs:
        entry.step, entry.elapsed = bar.step, entry.values.get("train_runtime", bar.elapsed)
    return True


def follow_epochs(entries: Sequence[Entry], bars: Sequence[Bar]) -> bool:
    """Whether the steps are in proportion to the epochs. They are not if other messages also made tqdm draw its bar."""
    error = epoch_error(entries)
    points = [(bar.step, entry.epoch) for entry, bar in zip(entries, bars, strict=False) if entry.epoch]
    # Where accumulation does not divide an epoch, each epoch may add an update.
    lowest = max(((step - epoch - 1) / (epoch + error) for step, epoch in points), default=0)
    return all(lowest * (epoch - error) <= step + epoch + 1 for step, epoch in points)


def by_epochs(entries: Sequence[Entry], length: int, last: int) -> bool:
    """Gives each entry its step from the updates in an epoch. `last` is the step from which they go on."""
    epochs = [entry.epoch for entry in entries if entry.epoch is not None]
    if len(epochs) < len(entries):
        return False
    error = epoch_error(entries) * length
    reports = [epoch * length for entry, epoch in zip(entries, epochs, strict=True) if "loss" in entry.values]
    steps: list[int] | None
    if error < 0.5 or all(epoch.is_integer() and epoch > 0 for epoch in epochs):
        steps = [round(report) for report in reports]
    elif (steps := _on_a_grid(reports, error + max(epochs) + 1, last)) is None:
        return False
    ahead, previous = iter(steps), None
    for entry, epoch in zip(entries, epochs, strict=True):
        if "loss" in entry.values:
            entry.step, previous = next(ahead), entry
        elif previous and previous.epoch == epoch and not (epoch.is_integer() and previous.step % length):
            entry.step = previous.step
        else:
            entry.step = round(epoch * length)
        entry.elapsed = entry.values.get("train_runtime")
    return True


def _on_a_grid(reports: Sequence[float], error: float, last: int) -> list[int] | None:
    """The multiples of the one roundest interval that lie within `error` of the reports. The first may be step 1."""
    if not reports:
        return []
    low = max(math.floor((reports[-1] - error - last) / len(reports)), 1)
    high = math.ceil((reports[-1] + error) / max(len(reports) - 1, 1))
    if len(reports) > 2:
        high = min(high, math.ceil((reports[-1] - reports[1] + 2 * error) / (len(reports) - 2)))
    intervals = sorted(range(low, min(high, low + _MOST_INTERVALS) + 1), key=_digits)
    fitting: list[tuple[int, list[int]]] = []
    for interval in intervals:
        if fitting and _digits(interval) > _digits(fitting[0][0]):
            break
        for lead in ([], [1]) if not last else ([],):
            start = (last // interval + 1) * interval
            steps = [*lead, *range(start, start + (len(reports) - len(lead)) * interval, interval)]
            if all(abs(step - report) <= error for step, report in zip(steps[::-1], reports[::-1], strict=True)):
                fitting.append((interval, steps))
                break
    return fitting[0][1] if len(fitting) == 1 else None


def _digits(number: int) -> int:
    return len(str(number).rstrip("0"))
