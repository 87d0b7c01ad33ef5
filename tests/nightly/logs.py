"""Short logs, written one process at a time."""

import math
import zlib
from datetime import datetime, timedelta

OUT_OF_MEMORY = 'Traceback (most recent call last):\n  File "train.py", line 9\nRuntimeError: CUDA out of memory.\n'


def process(name, number, first, last, end="", nan_from=math.inf):
    """Attempt `number` of the run `name` of OpenNMT-py, from the checkpoint of step `first` to step `last`."""
    began = datetime(2024, 3, 1) + timedelta(days=number, seconds=zlib.crc32(name.encode()) % 9000)
    loading = [f"Loading checkpoint from {name}/model_step_{first}.pt"] if first else []
    messages = [(0, text) for text in ["Parsed 2 corpora from -data.", *loading, "Building model..."]]
    messages.append((0, "Start training loop and validate every 10000 steps..."))
    for step in range(first + 100, last + 1, 100):
        loss, seconds = math.nan if step >= nan_from else 2 + 3 / math.sqrt(1 + step / 500), (step - first) * 6 // 10
        scores = f"acc: 50.0; ppl: {math.exp(loss):.2f}; xent: {loss:.1f}; lr: 0.00050"
        sizes = "sents: 12000; bsz: 3000/3200/120; 5000/5330 tok/s"
        messages.append((seconds, f"Step {step}/100000; {scores}; {sizes}; {seconds} sec;"))
        if step % 1000 == 0:
            messages.append((seconds, f"Saving checkpoint {name}/model_step_{step}.pt"))
    lines = (f"[{began + timedelta(seconds=seconds)},000 INFO] {text}\n" for seconds, text in messages)
    return "".join(lines) + end


def marian_process(name, number, validates):
    """Attempt `number` of the run `name`: 1,000 steps. Without a validation set it breaks a config rule."""
    began, first = (
        datetime(2024, 3, 1) + timedelta(days=number, seconds=zlib.crc32(name.encode()) % 9000),
        number * 1000,
    )
    options = [
        "learn-rate: 0.0003",
        f"model: {name}/model.npz",
        "optimizer: adam",
        "train-sets:",
        "  - a.src",
        "  - a.trg",
    ]
    options += ["valid-sets:", "  - v.src", "  - v.trg"] if validates else []
    messages = ["[marian] Marian v1.12.0 0000000 2023-01-01 00:00:00 +0000", *(f"[config] {line}" for line in options)]
    messages += [f"[data] Restoring the corpus state to epoch 1, batch {first}"] if first else []
    messages.append("Training started")
    for step in range(first + 100, first + 1001, 100):
        cost = 2 + 3 / math.sqrt(1 + step / 500)
        messages.append(f"Ep. 1 : Up. {step} : Sen. {step * 100:,} : Cost {cost:.8f} : Time 60.00s : 9000.00 words/s")
    messages.append(f"Saving model weights and runtime parameters to {name}/model.npz")
    return "".join(f"[{began + timedelta(minutes=line)}] {text}\n" for line, text in enumerate(messages))
