"""Short logs of single processes, in which every progress line, score and error says whose it is."""

import math
import random
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import count

REPORT, SAVE = 100, 500
MINUTE = timedelta(minutes=1)
FIRST_RATE = 100_000


@dataclass(eq=False)
class Model:
    """A true run. Models with one `seed` and `level` have the very same losses, as in a sweep."""

    toolkit: str
    path: str
    data: str = "corpus"
    seed: int = 1
    level: float = 2.0
    rate: float = 0.0003
    planned: int = 3000
    parent: "Model | None" = None
    scores: set[tuple[int, float]] = field(default_factory=set)

    def loss(self, step):
        return self.level + 3 / math.sqrt(1 + step / 500) + random.Random(self.seed * 100_003 + step).gauss(0, 0.004)


class Jobs:
    """Writes processes. A progress line's rate and an error's number are serial numbers, which `owners` knows."""

    def __init__(self, draw):
        self.draw, self.serials, self.owners = draw, count(FIRST_RATE), {}

    def serial(self, model):
        self.owners[number := next(self.serials)] = model
        return number

    def run(self, model, start, first, last, loads=None, fails=False):
        """The (time, text) of each message of a process that trains from step `first` to `last`."""
        write = _WRITERS[model.toolkit](model, start)
        write.header(first, last > first, loads or model.path, self.draw.randrange(10**6))
        for step in range(first + REPORT, last + 1, REPORT):
            write.now += MINUTE
            write.progress(step, self.serial(model))
            if step % SAVE == 0:
                write.save(step)
                write.validate(step, 0 if step == SAVE else round(self.draw.uniform(5, 40), 3))
        if fails:
            write.fail(f"job {self.serial(model)} failed")
        elif last == model.planned:
            write.finish()
        return write.messages


class _Writer:
    def __init__(self, model, start: datetime):
        self.model, self.start, self.now, self.messages = model, start, start, []

    def say(self, *texts):
        self.messages += [(self.now, f"{self.prefix()}{text}\n") for text in texts]

    def validate(self, step, bleu):
        pass

    def finish(self):
        pass

    def fail(self, cause):
        traceback = 'Traceback (most recent call last):\n  File "/env/onmt/bin/train.py", line 9, in main\n'
        self.messages.append((self.now, f"{traceback}RuntimeError: {cause}\n"))


class _Marian(_Writer):
    def prefix(self):
        return f"[{self.now:%Y-%m-%d %H:%M:%S}] "

    def header(self, first, trains, loads, process):
        model = self.model
        options = [f"after-batches: {model.planned}", f"disp-freq: {REPORT}", f"learn-rate: {model.rate}"]
        options += [f"model: {model.path}.npz", f"seed: {model.seed}", "train-sets:", f"  - {model.data}.src"]
        self.say(
            "[marian] Marian v1.12.0 0000000", f"[marian] Running on node1 as process {process} with command line:"
        )
        self.say(*(f"[config] {option}" for option in options))
        if trains:
            self.say(
                *[f"[data] Restoring the corpus state to epoch 1, batch {first}"] * bool(first), "Training started"
            )

    def progress(self, step, rate):
        cost = f"Cost {self.model.loss(step):.8f}"
        self.say(
            f"Ep. 1 : Up. {step} : Sen. {step * 90:,} : {cost} : Time 60.00s : {rate}.00 words/s : L.r. 3.0000e-04"
        )

    def save(self, step):
        self.say(f"Saving model weights and runtime parameters to {self.model.path}.npz")

    def validate(self, step, bleu):
        self.model.scores.add((step, bleu))
        self.say(f"[valid] Ep. 1 : Up. {step} : bleu : {bleu:g} : new best")

    def finish(self):
        self.say("Training finished")

    def fail(self, cause):
        self.say(f"Error: {cause}")


class _OpenNmtPy(_Writer):
    def prefix(self):
        return f"[{self.now:%Y-%m-%d %H:%M:%S},000 INFO] "

    def header(self, first, trains, loads, process):
        self.say("Parsed 2 corpora from -data.", *[f"Loading checkpoint from {loads}_step_{first}.pt"] * bool(first))
        self.say("Building model...", *["Start training loop and validate every 10000 steps..."] * trains)

    def progress(self, step, rate):
        loss, seconds = self.model.loss(step), int((self.now - self.start).total_seconds())
        self.say(
            f"Step {step}/{self.model.planned}; acc: 40.0; ppl: {math.exp(loss):.2f}; xent: {loss:.1f}; lr: 0.00050; "
            f"{rate}/{rate} tok/s; {seconds} sec;"
        )

    def save(self, step):
        self.say(f"Saving checkpoint {self.model.path}_step_{step}.pt")


class _Eole(_OpenNmtPy):
    def header(self, first, trains, loads, process):
        self.say("Logging initialized (log_file: )", f"Random seed set to: {self.model.seed}")
        self.say("Training Configuration Summary", "World size: 1", f"Train steps: {self.model.planned}")
        self.say("Parsed 2 corpora from -data.", *[f"Loading metadata from {loads}"] * bool(first))
        self.say("Building model...", *["Start training loop and validate every 10000 steps..."] * trains)

    def save(self, step):
        self.say(f"Saving optimizer and weights to step_{step}, and symlink to {self.model.path}")


class _OpenNmtTf(_Writer):
    """A version that prints no time."""

    def prefix(self):
        return "INFO:tensorflow:"

    def header(self, first, trains, loads, process):
        model = self.model
        dump = f"data:\n  train_features_file: {model.data}.src\nmodel_dir: {model.path}\n"
        self.say(
            f"Using parameters:\n{dump}params:\n  learning_rate: {model.rate}\ntrain:\n  max_step: {model.planned}\n"
        )
        self.say(*[f"Restored checkpoint {loads}/ckpt-{first}"] * bool(first))

    def progress(self, step, rate):
        rates = f"steps/s = 1.67, source words/s = {rate}, target words/s = {rate}"
        self.say(f"Step = {step} ; {rates} ; Learning rate = 0.000100 ; Loss = {self.model.loss(step):.6f}")

    def save(self, step):
        self.say(f"Saved checkpoint {self.model.path}/ckpt-{step}")

    def fail(self, cause):
        traceback = 'Traceback (most recent call last):\n  File "/env/opennmt/runner.py", line 9, in train\n'
        self.messages.append((self.now, f"{traceback}RuntimeError: {cause}\n"))


_WRITERS = {"marian": _Marian, "opennmt-py": _OpenNmtPy, "opennmt-tf": _OpenNmtTf, "eole": _Eole}
