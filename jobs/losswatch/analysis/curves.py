"""Which of a run's curves to draw."""

from collections.abc import Iterable

from losswatch.analysis.records import Record


def best_validation_loss(curves: Iterable[Record]) -> list[str]:
    """The most comparable validation loss among rows with `curve` and `loss_preference`. Empty if there is none."""
    losses = [(row["loss_preference"], row["curve"]) for row in curves if row["loss_preference"]]
    return [min(losses)[1]] if losses else []
