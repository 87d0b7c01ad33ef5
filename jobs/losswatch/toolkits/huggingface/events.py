"""The Trainer's TensorBoard files: its entries under train/ and eval/, after its arguments and its model as text."""

import json
import math
import re
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from losswatch.read.rows import Rows
from losswatch.read.rules import Phase
from losswatch.read.tensorboard import LAST_SECOND, EventFile, Scalars, Tags
from losswatch.toolkits.huggingface.history import MAX_STEP, Entry, History, count, steps_per_epoch, total_batch

_HEAD_BYTES = 1 << 20
_NEAR_BYTES = 200
_AFTER_EPOCH = {"train_runtime", "train_tokens_per_second"}


def recognise(file: EventFile) -> Tags | None:
    """Many programs write train/loss. An evaluation after training has a file of its own, which is not read."""
    tags = set(file.tags)
    if "train/epoch" not in tags:
        return None
    arguments = _text(file.data, b"args")
    if "per_device_train_batch_size" not in arguments and not tags >= {"train/loss", "train/learning_rate"}:
        return None
    if not arguments and not any(tag.endswith(("/runtime", "/train_runtime", "/total_flos")) for tag in tags):
        return None
    return Tags(rows=partial(_rows, arguments, _text(file.data, b"model_config")))


def _text(data: bytes, tag: bytes) -> dict[str, Any]:
    """The JSON that was written under a text tag when training began."""
    found = re.compile(rb"%s/text_summary.{1,%d}?(?=\{\n)" % (tag, _NEAR_BYTES), re.DOTALL).search(data, 0, _HEAD_BYTES)
    try:
        return (
            json.JSONDecoder().raw_decode(data[found.end() : _HEAD_BYTES].decode(errors="replace"))[0] if found else {}
        )
    except (ValueError, RecursionError):
        return {}


def _rows(arguments: dict[str, Any], model: dict[str, Any], scalars: Scalars, source: int) -> Rows:
    entries = _entries(scalars)
    if not entries:
        return {}
    history = History(source=source, section=0)
    history.mark(1, "header", "args", phase=Phase.OPTIONS, training=True, logged_at=entries[0].logged_at)
    history.options(1, model | arguments)
    length, planned = steps_per_epoch(entries), count(arguments.get("max_steps"))
    epochs, version = arguments.get("num_train_epochs"), model.get("transformers_version")
    if not planned and length and length[1] and isinstance(epochs, int | float) and math.isfinite(epochs):
        planned = count(math.ceil(epochs * length[0]))
    history.facts(1, train_steps=planned, steps_per_epoch=length and length[0], version=version)
    sizes = (count(arguments.get(name)) or 0 for name in ("per_device_train_batch_size", "gradient_accumulation_steps"))
    # After a resume in 4.x, the batch may be the checkpoint's and not that of the arguments.
    if entries[0].step <= (count(arguments.get("logging_steps")) or 0) or not str(version).startswith("4."):
        history.facts(1, total_batch_size=total_batch(entries, math.prod(sizes)))
    history.entries(entries, planned)
    return history.rows()


def _entries(scalars: Scalars) -> list[Entry]:
    """An entry's numbers are written one after the other. Its epoch comes last, but for the counts of tokens."""
    keys = [tag.removeprefix("train/").replace("eval/", "eval_", 1) for tag in scalars.tags]
    # The shortest digits of a 32-bit number are those that the Trainer logged, where it had rounded them.
    values = scalars.value.astype("float32").astype(str).astype(float).tolist()
    entries: list[Entry] = []
    columns = (scalars.line.tolist(), scalars.seconds.tolist(), scalars.step.tolist(), scalars.tag.tolist(), values)
    for line, seconds, step, tag, value in zip(*columns, strict=True):
        key, last = keys[tag], entries[-1].values if entries else {}
        is_over = "epoch" in last and key not in _AFTER_EPOCH and not key.endswith("tokens_seen")
        is_over |= key == "train_runtime" and "epoch" in last and "num_input_tokens_seen" not in last
        if not entries or step != entries[-1].step or key in last or is_over:
            entries.append(Entry(line, {}, step, _time(seconds)))
        entries[-1].values[key] = value
    return [entry for entry in entries if 0 <= entry.step < MAX_STEP]


def _time(seconds: float) -> datetime | None:
    return datetime(1970, 1, 1) + timedelta(seconds=seconds) if 0 < seconds < LAST_SECOND else None
