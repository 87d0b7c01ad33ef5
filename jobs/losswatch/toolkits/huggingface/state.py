"""trainer_state.json: the history of a run from its first step, which the Trainer writes into every checkpoint."""

import json
import re
from collections.abc import Iterator
from hashlib import sha256
from itertools import accumulate, pairwise
from typing import Any

from losswatch.errors import UnreadableFileError
from losswatch.read.rows import Rows
from losswatch.read.rules import Phase
from losswatch.toolkits.huggingface.history import (
    MAX_STEP,
    Entry,
    History,
    count,
    epoch_error,
    steps_per_epoch,
    total_batch,
)

NAMES = ["trainer_state*.json", "trainer_state*.json.*"]

_CHECKPOINT = re.compile(r"(.*checkpoint-)(\d{1,12})/?")
_STEP_KEY = re.compile(rb'"step"\s*:')
# An epoch that is this far from where its step puts it was counted with another batch or another corpus.
_EPOCH_JUMP = 0.15


def read(data: bytes, source: int) -> Rows:
    try:
        state = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise UnreadableFileError(
            f"it is not valid JSON ({error}). A checkpoint that is still being written is read by the next ingest"
        ) from None
    entries = _entries(state, data) if isinstance(state, dict) else []
    if not entries:
        return {}
    # With a streamed corpus the Trainer knows no length of an epoch, and plans sys.maxsize of them.
    has_epochs = count(state.get("num_train_epochs", 1)) is not None
    processes = list(_processes(entries, has_epochs))
    history = History(source=source)
    for before, own in pairwise([[], *processes]):
        line, is_last = own[0].line - 1, own is processes[-1]
        history.common["section"] = line
        history.mark(line, "header", "log_history", phase=Phase.BANNER, training=True, detail=_origin(entries))
        if before:
            history.mark(line, "resume", "The epochs are counted anew from here")
        planned = count(state.get("max_steps")) if is_last else None
        length = steps_per_epoch(own) if has_epochs else None
        history.facts(line, train_steps=planned, steps_per_epoch=length and length[0], **_settings(state, entries))
        history.entries(own, planned, _early_stopping(state, "attributes", "patience_counter") if is_last else None)
        if len(processes) == 1:
            history.facts(line, total_batch_size=total_batch(own, count(state.get("train_batch_size"))))
        if is_last and _is_told_to_stop(state) and not any(entry.closes for entry in own):
            history.ending(Entry(own[-1].line, {}, count(state.get("global_step")) or own[-1].step), planned)
        for step, folder in _checkpoints(state, entries).items():
            if above := [entry for entry in own if entry.step == step] or (is_last and step > own[-1].step and own):
                history.mark(above[-1].line, "save", folder, step=step, after_step=step, detail=folder)
    return history.rows()


def _entries(state: dict[str, Any], data: bytes) -> list[Entry]:
    logged = state.get("log_history")
    logged = [item for item in logged if isinstance(item, dict) and "step" in item] if isinstance(logged, list) else []
    places = [0, *(key.start() for key in _STEP_KEY.finditer(data))]
    lines = list(accumulate((data.count(b"\n", start, end) for start, end in pairwise(places)), initial=1))[1:]
    if len(lines) != len(logged) or len(set(lines)) != len(lines):
        lines = list(range(2, len(logged) + 2))
    entries = []
    for line, item in zip(lines, logged, strict=True):
        values = {_text(key): number for key, value in item.items() if (number := _number(value)) is not None}
        if 0 <= values.get("step", -1) < MAX_STEP:
            entries.append(Entry(line, values, int(values["step"]), elapsed=values.get("train_runtime")))
    return entries


def _text(value: object) -> str:
    """JSON can hold half of a surrogate pair, which Parquet cannot."""
    return str(value).encode(errors="replace").decode()


def _number(value: object) -> float | None:
    """Some callbacks log their numbers as text."""
    try:
        return float(value) if isinstance(value, int | float | str) else None
    except (ValueError, OverflowError):
        return None


def _origin(entries: list[Entry]) -> str:
    """What every copy of this history has, and no other run's. Runs with one seed agree on their first update."""
    first = next((entry for entry in entries if entry.step > 1), entries[0])
    return sha256(repr(sorted(first.values.items())).encode()).hexdigest()[:12]


def _processes(entries: list[Entry], has_epochs: bool) -> Iterator[list[Entry]]:
    """The history, cut where it shows a resume. One that changes neither the batch nor the corpus leaves no trace."""
    error, start = epoch_error(entries), 0
    for position, (before, entry) in enumerate(pairwise(entries), 1):
        if has_epochs and before.epoch and entry.epoch is not None and 0 < before.step < entry.step:
            growth = entry.step / before.step
            if abs(entry.epoch - before.epoch * growth) > _EPOCH_JUMP * before.epoch * growth + error * (1 + growth):
                yield entries[start:position]
                start = position
    yield entries[start:]


def _settings(state: dict[str, Any], entries: list[Entry]) -> dict[str, object]:
    """The state has eval_steps and logging_steps even where the strategy is by epoch, and then they mean nothing."""
    best = state.get("best_metric")
    watched = (name for entry in entries if best for name, value in entry.scores.items() if value == best)
    validated = [entry.step for entry in entries if entry.scores]
    reported = [entry.step for entry in entries if "loss" in entry.values]
    return {
        # A resume keeps the value of the first start, whatever batch it trains with.
        "first_batch_size": count(state.get("train_batch_size")),
        "valid_every": _interval(state.get("eval_steps"), validated),
        "report_every": _interval(state.get("logging_steps"), reported),
        "early_stopping": _early_stopping(state, "args", "patience"),
        "best_by": next(watched, "").replace("|", "_") or None,
    }


def _interval(stated: object, steps: list[int]) -> int | None:
    """The stated interval if the history keeps it, or else one that the history shows."""
    steps = sorted({step for step in steps if step > 1})
    if steps and steps[0] == count(stated):
        return steps[0]
    return steps[0] if len(steps) > 1 and steps[1] == 2 * steps[0] else None


def _early_stopping(state: dict[str, Any], part: str, name: str) -> int | None:
    try:
        value = state["stateful_callbacks"]["EarlyStoppingCallback"][part][f"early_stopping_{name}"]
    except (KeyError, TypeError):
        return None
    return 0 if value == 0 else count(value)


def _is_told_to_stop(state: dict[str, Any]) -> bool:
    """Whether this is the last checkpoint, which is written before the Trainer sums up."""
    try:
        return state["stateful_callbacks"]["TrainerControl"]["args"]["should_training_stop"] is True
    except (KeyError, TypeError):
        return False


def _checkpoints(state: dict[str, Any], entries: list[Entry]) -> dict[int, str]:
    """The folders that the state knows of, by step: the best one, and its own unless training had ended."""
    best = _CHECKPOINT.fullmatch(_text(state.get("best_model_checkpoint")))
    folders = {int(best[2]): best[0]} if best else {}
    if (step := count(state.get("global_step"))) and not any(entry.closes for entry in entries):
        folders[step] = f"{best[1] if best else 'checkpoint-'}{step}"
    return folders
