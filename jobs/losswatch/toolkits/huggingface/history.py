"""Turns the Trainer's entries into raw rows. Its state, its console and its event files all hold the same ones."""

import json
import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile
from typing import Any

import pyarrow as pa

from losswatch.read.options import parse_options
from losswatch.read.rows import SCHEMAS, Rows

TOOLKIT = "huggingface"
MAX_STEP = 10**12
# Some versions end a few updates short of their plan, where accumulation does not divide an epoch.
_WHOLE_PLAN = 0.97
_RATE_ERROR = 0.0005
_CLOSING = ("train_loss", "train_samples_per_second")
_NOT_SCORES = ("runtime", "_per_second", "_preparation_time", "_compilation_time", "_delta", "num_tokens", "samples")


@dataclass
class Entry:
    """The numbers of one call of `Trainer.log`."""

    line: int
    values: dict[str, float]
    step: int = 0
    logged_at: datetime | None = None
    elapsed: float | None = None

    @property
    def closes(self) -> bool:
        """Whether it sums up the training. Its `train_loss` is a mean over the run, and so no point of the curve."""
        return "loss" not in self.values and not self.values.keys().isdisjoint(_CLOSING)

    @property
    def epoch(self) -> float | None:
        epoch = self.values.get("epoch")
        return epoch if epoch is not None and 0 <= epoch < MAX_STEP else None

    @property
    def scores(self) -> dict[str, float]:
        """By raw name. Each of several validation sets has a runtime of its own, which gives its name away."""
        own = {key[5:].lower(): value for key, value in self.values.items() if key.startswith("eval_")}
        sets = sorted((key.removesuffix("runtime") for key in own if key.endswith("_runtime")), key=len, reverse=True)
        scores = {}
        for key, value in own.items():
            if not key.endswith(_NOT_SCORES):
                prefix = next((name for name in sets if key.startswith(name)), "")
                scores[f"{prefix[:-1]}|{key[len(prefix) :]}" if prefix else key] = value
        return scores


def epoch_error(entries: Sequence[Entry]) -> float:
    """How far rounding may have moved an epoch: to two decimals up to 4.39, and to four digits on 5.x's console."""
    epochs = [entry.epoch for entry in entries if entry.epoch]
    if all(round(epoch, 2) == epoch for epoch in epochs):
        return 0.005
    largest = max(epochs)
    if all(float(f"{epoch:.4g}") == epoch for epoch in epochs):
        return 0.0005 * 10 ** math.floor(math.log10(largest))
    return 1e-6 * largest


def steps_per_epoch(entries: Sequence[Entry]) -> tuple[int, bool] | None:
    """The updates in an epoch, if the entries tell them to within a hundredth, and whether they tell them exactly."""
    error = epoch_error(entries)
    points = [(entry.step, entry.epoch) for entry in entries if entry.epoch and entry.epoch > error and entry.step]
    if not points or points[-1][1] < 100 * error:
        return None
    low = math.ceil(max(step / (epoch + error) for step, epoch in points))
    high = math.floor(min(step / (epoch - error) for step, epoch in points))
    if low == high:
        return low, True
    return max(round(points[-1][0] / points[-1][1]), 1), all(epoch.is_integer() for _, epoch in points)


class History:
    """Collects raw rows. `common` has the columns that all of them share."""

    def __init__(self, **common: object) -> None:
        self.common = {"toolkit": TOOLKIT, **common}
        self.found: dict[str, list[dict[str, Any]]] = defaultdict(list)
        self.after_step: int | None = None

    def rows(self) -> Rows:
        return {name: pa.Table.from_pylist(self.found[name], SCHEMAS[name]) for name in SCHEMAS if self.found[name]}

    def _add(self, table: str, line: int, **columns: object) -> None:
        self.found[table].append({"line": line, "after_step": self.after_step, **self.common, **columns})

    def mark(self, line: int, kind: str, text: str, **columns: object) -> None:
        self._add("marks", line, kind=kind, text=text, **columns)

    def options(self, line: int, options: Mapping[str, object]) -> None:
        """Adds a dump, with its values spelled as those of a config file are."""
        for _, key, value in parse_options(json.dumps(options)):
            self._add("options", line, key=key, value=value)

    def facts(self, line: int, **facts: object) -> None:
        # This one grows with the batch, and may be the only sign that a resume changed that.
        if length := count(facts.get("steps_per_epoch")):
            facts["epochs_per_update"] = f"{1 / length:.4g}"
        for name, value in facts.items():
            if value is not None:
                self._add("options", line, key=f"reported.{name}", value=str(value))

    def entries(self, entries: Sequence[Entry], planned: int | None, stalls: int | None = None) -> None:
        """Adds the entries of one process. `stalls` is the count of early stopping at the last validation."""
        self.facts(entries[0].line, epoch_counts="passes done", valid_examples=_validation_size(entries))
        previous, closed = None, False
        scored: set[tuple[str, int]] = set()
        seen: set[tuple[str, float]] = set()
        for entry in entries:
            if "loss" in entry.values and entry.step != self.after_step:
                self._progress(entry, previous, planned)
                previous = entry
            scores = entry.scores
            # An evaluation after training may be of the best checkpoint once more, or of a test set.
            if scores and not (closed and seen >= scores.items()):
                for metric, value in scores.items():
                    if (metric, entry.step) not in scored:
                        columns = {"step": entry.step, "logged_at": entry.logged_at}
                        self._add("scores", entry.line, metric=metric, value=value, **columns)
                scored |= {(metric, entry.step) for metric in scores}
                seen |= scores.items()
            if entry.closes:
                closed = True
                self.ending(entry, planned)
        for score in reversed(self.found["scores"] if scored else []):
            if score["step"] != self.found["scores"][-1]["step"]:
                break
            score["stalled"] = stalls

    def _progress(self, entry: Entry, previous: Entry | None, planned: int | None) -> None:
        values = entry.values
        self.after_step = entry.step
        self._add(
            "progress",
            entry.line,
            logged_at=entry.logged_at,
            step=entry.step,
            epoch=entry.epoch,
            loss=values["loss"],
            lr=values.get("learning_rate"),
            grad_norm=values.get("grad_norm"),
            accuracy=100 * values["mean_token_accuracy"] if "mean_token_accuracy" in values else None,
            src_tok_s=previous and _input_rate(previous, entry),
            elapsed_seconds=entry.elapsed,
            planned_steps=planned,
        )

    def ending(self, entry: Entry, planned: int | None) -> None:
        """The Trainer sums up in the same words when a callback stops it short of its plan."""
        early = planned is not None and entry.step < _WHOLE_PLAN * planned
        text = f"Training ended at step {entry.step}" + (f" of {planned}" if planned else "")
        self.mark(
            entry.line, "early_stopping" if early else "finished", text, step=entry.step, logged_at=entry.logged_at
        )


def _input_rate(previous: Entry, entry: Entry) -> float | None:
    """Input tokens per second, under include_num_input_tokens_seen."""
    tokens = entry.values.get("num_input_tokens_seen", math.nan) - previous.values.get(
        "num_input_tokens_seen", math.nan
    )
    if entry.logged_at and previous.logged_at:
        seconds = (entry.logged_at - previous.logged_at).total_seconds()
    else:
        seconds = (entry.elapsed or math.nan) - (previous.elapsed or math.nan)
    return tokens / seconds if tokens > 0 and seconds > 0 else None


def _validation_size(entries: Sequence[Entry]) -> int | None:
    """The examples of the first validation set, if its rounded runtime and speed leave only one count."""
    runtime = next((key for entry in entries for key in entry.values if re.fullmatch("eval_.*runtime", key)), "")
    for entry in takewhile(lambda entry: not entry.closes, entries):
        seconds = entry.values.get(runtime, 0)
        speed = entry.values.get(runtime.replace("runtime", "samples_per_second"), 0)
        if 0 < seconds < MAX_STEP and 0 < speed < MAX_STEP:
            has_four_digits = all(float(f"{number:.4g}") == number for number in (seconds, speed))
            error = speed * _RATE_ERROR / 10 + seconds * _RATE_ERROR + has_four_digits * seconds * speed / 1000
            if (examples := math.ceil(seconds * speed - error)) == math.floor(seconds * speed + error):
                return examples
    return None


def total_batch(entries: Sequence[Entry], unit: int | None) -> int | None:
    """The examples in an update over all devices, a multiple of `unit`, from the two rates that sum up the training."""
    values = next((entry.values for entry in entries if entry.closes), {})
    samples, steps = values.get("train_samples_per_second", 0), values.get("train_steps_per_second", 0)
    if not (unit and 0 < samples < MAX_STEP and _RATE_ERROR < steps < MAX_STEP):
        return None
    lowest = math.ceil((samples - _RATE_ERROR) / (steps + _RATE_ERROR) / unit - 1e-4)
    # The last batch of an epoch is smaller.
    highest = math.floor((samples + _RATE_ERROR) / (steps - _RATE_ERROR) / unit / _WHOLE_PLAN)
    return lowest * unit if lowest == highest > 0 else None


def count(value: object) -> int | None:
    """A whole number above zero that can be a step."""
    return int(value) if isinstance(value, int | float) and 1 <= value < MAX_STEP else None
