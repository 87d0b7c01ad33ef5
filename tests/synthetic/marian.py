"""Marian: 1.12 with label counts and gNorm, and 1.6 with two decimals and no counts."""

from pathlib import Path

import numpy as np

from tests.synthetic.dialect import Dialect, rows
from tests.synthetic.training import ACCUMULATION, FILL, SOURCE_SHARE, WARMUP

_DUMP = Path(__file__).with_name("marian_dump.txt").read_text().rstrip()
_NAMES = {"loss": "ce-mean-words"}


class Marian(Dialect):
    version = "v1.12.0 65bf82ff 2023-02-21 09:56:29 -0800"
    cost_type, counts = "ce-sum", "true"
    next_epoch = "Starting data epoch {0} in logical epoch {0}"
    stall = "stalled {} times (last best: {:g})"

    def prefix(self, time):
        return f"[{time[:19]}] "

    def start(self, time):
        spec, attempt = self.spec, self.attempt
        self.epoch = self.training.totals[attempt.resumed_from][1] // self.training.corpus + 1
        self.best, self.stalled = {}, {}
        dump = _DUMP.format(
            planned=attempt.planned,
            cost_type=self.cost_type,
            counts=self.counts,
            interval=spec.interval,
            validate=spec.validation_steps,
            rate=spec.rate,
            warmup=WARMUP,
            words=round(attempt.batch * ACCUMULATION * FILL * SOURCE_SHARE),
            model=spec.model,
            seed=spec.seed + 1,
        )
        resume = [
            f"Loading model from {spec.model}/model.npz",
            "Loading Adam parameters",
            f"[data] Restoring the corpus state to epoch {self.epoch}, batch {attempt.resumed_from}",
        ]
        return self.say(
            time,
            *self.banner(),
            "[config] " + dump.replace("\n", f"\n{self.prefix(time)}[config] "),
            *self.setup(),
            "[data] Loading vocabulary from JSON/Yaml file data/vocab.src.yml",
            "[data] Setting vocabulary size for input 0 to 32000",
            "[data] Loading vocabulary from JSON/Yaml file data/vocab.tgt.yml",
            "[data] Setting vocabulary size for input 1 to 32000",
            "[memory] Extending reserved space to 9088 MB (device gpu0)",
            *(resume if attempt.resumed_from else []),
            "Training started",
            *self.shuffle(),
            *["[memory] Reserving 230 MB, device gpu0"] * 3,
        )

    def banner(self):
        return [
            f"[marian] Marian {self.version}",
            f"[marian] Running on {self.attempt.host} as process {self.attempt.pid} with command line:",
            "[marian] marian --config config.yml",
        ]

    def setup(self):
        made = "Loaded model has been" if self.attempt.resumed_from else "Model is being"
        return [
            f"[config] {made} created with Marian {self.version}",
            "Using synchronous SGD",
            "[training] Using 1 GPUs",
        ]

    def shuffle(self):
        corpus = self.training.corpus
        return ["[data] Shuffling data", f"[data] Done reading {corpus:,} sentences", "[data] Done shuffling"]

    def progress(self, times, c):
        epoch, sentences = np.divmod(c["total_sentences"], self.training.corpus)
        epoch += 1
        lines = self.lines(times, epoch, sentences, c)
        before = np.append(self.epoch, epoch[:-1])
        for at in np.flatnonzero(epoch > before):
            seen = f"Seen {self.training.corpus} samples"
            for new in range(epoch[at], before[at], -1):
                lines[at] = self.say(times[at], seen, self.next_epoch.format(new), *self.shuffle()) + lines[at]
        self.epoch, self.epochs, self.first_step = epoch[-1], epoch.tolist(), int(c["step"][0])
        return lines

    def lines(self, times, epoch, sentences, c):
        last = (c["tokens_per_update"] * c["grad_norm"] / 0.7).astype(int)
        columns = (c[name] for name in ("step", "loss", "tokens", "total_tokens", "seconds", "grad_norm", "lr"))
        return [
            f"[{t[:19]}] Ep. {ep} : Up. {step} : Sen. {sen:,} : Cost {loss:.8f} * {n:,} @ {one:,} after {total:,} : "
            f"Time {dt:.2f}s : {n / dt:.2f} words/s : gNorm {norm:.4f} : L.r. {lr:.4e}\n"
            for t, ep, sen, one, step, loss, n, total, dt, norm, lr in rows(times, epoch, sentences, last, *columns)
        ]

    def save(self, time, step):
        model = f"{self.spec.model}/model.npz"
        return self.say(
            time,
            f"Saving model weights and runtime parameters to {self.spec.model}/model.iter{step}.npz",
            f"Saving model weights and runtime parameters to {model}",
            "Saving Adam parameters",
            f"[training] Saving training checkpoint to {model} and {model}.optimizer.npz",
        )

    def validation(self, time, step, scores):
        head = f"[valid] Ep. {self.epochs[(step - self.first_step) // self.spec.interval]} : Up. {step}"
        lines = []
        for metric, value in scores.items():
            best = self.best.get(metric)
            if best is None or (value > best if metric == "bleu" else value < best):
                self.best[metric], self.stalled[metric], verdict = value, 0, "new best"
            else:
                self.stalled[metric] += 1
                verdict = self.stall.format(self.stalled[metric], best)
            lines.append(f"{head} : {_NAMES.get(metric, metric)} : {value:g} : {verdict}")
        samples = [f"Best translation {n} : s{step % 97} and {n} other words of a sentence ." for n in (0, 1, 2, 5, 10)]
        return self.say(time, *lines[:-1], "Translating validation set...", *samples, lines[-1])

    def finished(self, time):
        return self.say(time, "Training finished")

    def out_of_memory(self, time):
        place = "src/tensors/gpu/device.cu:38"
        error = f"Error: CUDA error 2 'out of memory' - {place}: cudaMalloc(&data_, size)"
        return self.say(time, error, f"Error: Aborted from reserve(size_t) in {place}") + "\n[CALL STACK]\n[0x7a01f2]\n"


class OldMarian(Marian):
    cost_type, counts = "ce-mean-words", "false"
    next_epoch = "Starting epoch {}"
    stall = "stalled {} times"

    def banner(self):
        return []

    def setup(self):
        return []

    def lines(self, times, epoch, sentences, c):
        columns = (c[name] for name in ("step", "loss", "tokens", "seconds", "lr"))
        return [
            f"[{t[:19]}] Ep. {ep} : Up. {step} : Sen. {sen} : Cost {loss:.2f} : Time {dt:.2f}s : "
            f"{n / dt:.2f} words/s : L.r. {lr:.4e}\n"
            for t, ep, sen, step, loss, n, dt, lr in rows(times, epoch, sentences, *columns)
        ]

    def save(self, time, step):
        model = f"{self.spec.model}/model"
        return self.say(time, f"Saving model to {model}.iter{step}.npz", f"Saving model to {model}.npz")

    def out_of_memory(self, time):
        return self.say(time, "Error: out of memory - src/tensors/gpu/device.cu:30")
