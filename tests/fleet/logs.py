"""Short Marian logs of a team's runs, written one job at a time."""

import math
import zlib
from datetime import datetime, timedelta

START = datetime(2024, 3, 1)
ENDINGS = {
    "finished": ["Training finished"],
    "stalled": ["Training finished"],
    "killed": [],
    "gpu": ["Error: CUDA error 74 'misaligned address' - /src/tensors/gpu/algorithm.cu:54: cudaStreamSynchronize(0)"],
    "file": ["Error: File 'val.source' does not exist"],
    "read": ["Error: Error reading from file 'train.src'"],
}
_OPTIONS = {
    **{"type": "transformer", "optimizer": "adam", "learn-rate": 0.0003, "lr-warmup": 100, "dim-emb": 512},
    **{"enc-depth": 6, "dec-depth": 6, "mini-batch-words": 24000, "sync-sgd": "true", "devices": "[0, 1]"},
    **{"cost-type": "ce-mean-words", "disp-freq": 100, "valid-freq": 1000, "dim-vocabs": "[32000, 32000]"},
    **{"train-sets": "[/data/train.src, /data/train.tgt]", "transformer-dropout": 0.1},
}


def job(name, day=0, steps=(0, 2000), host=None, ending="finished", bleu=30, speed=1, valid=None, nan=False, **options):
    """One attempt. At a `speed` of 1 it takes an hour for 1,000 steps on two GPUs. `bleu` is that of step 2,000."""
    first, last = steps
    salt = zlib.crc32(name.encode()) % 1000
    valid = valid or f"/data/{name}/dev"
    options = _OPTIONS | {"model": f"/models/{name}/model.npz", "valid-sets": f"[{valid}.src, {valid}.tgt]"} | options
    opening = ["[marian] Marian v1.12.0 0000000 2023-01-01 00:00:00 +0000"]
    opening += [f"[marian] Running on {host} as process {salt} with command line:"] if host else []
    opening += [f"[config] {key.replace('_', '-')}: {value}" for key, value in _by_name(options).items()]
    opening += [f"[data] Restoring the corpus state to epoch 1, batch {first}"] if first else []
    lines = [(0, text) for text in [*opening, "Training started"]]
    verdict = "stalled 3 times" if ending == "stalled" else "new best"
    for step in range(first + 100, last + 1, 100):
        seconds, at = (step - first) * 3.6 / speed, f"Ep. 1 : Up. {step}"
        cost = "nan" if nan and step > 500 else f"{2 + 3 / math.sqrt(1 + step / 500) + salt / 1e5:.8f}"
        pace = f"Time {360 / speed:.2f}s : {6000 * speed:.2f} words/s"
        lines.append((seconds, f"{at} : Sen. {step * 1000:,} : Cost {cost} : {pace}"))
        if step % 1000 == 0:
            lines.append((seconds, f"Saving model weights and runtime parameters to {options['model']}"))
            lines += [] if nan else [(seconds, f"[valid] {at} : bleu : {bleu * (step / 2000) ** 0.05:.4f} : {verdict}")]
    lines += [(lines[-1][0], text) for text in ENDINGS[ending]]
    began = START + timedelta(days=day)
    return "".join(f"[{began + timedelta(seconds=seconds):%Y-%m-%d %H:%M:%S}] {text}\n" for seconds, text in lines)


def _by_name(options):
    return dict(sorted({key.replace("_", "-"): value for key, value in options.items()}.items()))


def cluster_run(number, first_host, ending="killed"):
    """A run whose first job ends as given, and whose second finishes on a sound host."""
    name, day = f"cluster/r{number}", 10 + 2 * number
    first = job(name, day, (0, 1000), first_host, ending, speed=0.5 if first_host == "old1" else 1)
    return {f"{name}/train.log": first + job(name, day + 1, (1000, 2000), f"node{number % 3}")}


def duplicated_run(name, day):
    """A second job resumes from step 1,000 while the first goes on, and dies when the first removes a file."""
    first = job(name, day, (0, 3000))
    return {f"{name}/first.log": first, f"{name}/second.log": job(name, day + 1.5 / 24, (1000, 2000), ending="file")}
