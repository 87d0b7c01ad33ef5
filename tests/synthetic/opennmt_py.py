"""OpenNMT-py 2.x and 3.x, Eole, and their Lua ancestor."""

import numpy as np

from tests.synthetic.dialect import Dialect, accuracy, rows
from tests.synthetic.training import ACCUMULATION, SOURCE_SHARE

_LAYERS = "".join(
    f"      ({n}): TransformerEncoderLayer(\n"
    + "".join(f"        (linear_{x}): Linear(in_features=512, out_features=512, bias=False)\n" for x in "kvqo")
    + "        (layer_norm): LayerNorm((512,), eps=1e-06, elementwise_affine=True)\n      )\n"
    for n in range(12)
)


class OpenNmtPy3(Dialect):
    saves_first = False
    metrics = ("bleu", "perplexity", "accuracy")
    model_class = "NMTModel"
    fields = "acc: %.1f; ppl: %5.1f; xent: %.1f; lr: %7.5f; "

    def prefix(self, time):
        return f"[{time[:19]},{time[20:]} INFO] "

    def start(self, time):
        return self.say(
            time,
            "Parsed 2 corpora from -data.",
            *([self.resume()] if self.attempt.resumed_from else []),
            "Building model...",
            f"{self.model_class}(\n  (encoder): TransformerEncoder(\n{_LAYERS}  )\n)",
            "* number of parameters: 93326081",
            " * src vocab size = 32000",
            " * tgt vocab size = 32000",
            "Starting training on GPU: [0]",
            f"Start training loop and validate every {self.spec.validation_steps} steps...",
            "Weighted corpora loaded so far:\n\t\t\t* corpus_1: 1",
        )

    def resume(self):
        return f"Loading checkpoint from {self.spec.model}/model_step_{self.attempt.resumed_from}.pt"

    def sizes(self, c):
        """The shape and columns of what stands between the learning rate and the speed."""
        batches = self.spec.interval * ACCUMULATION
        means = (c["tokens"] * SOURCE_SHARE / batches, c["tokens"] / batches, c["sentences"] / batches)
        return "sents: %7d; bsz: %4d/%4d/%2d; %d/%d tok/s; %6d sec;\n", [c["sentences"], *map(_whole, means)]

    def progress(self, times, c):
        tail, sizes = self.sizes(c)
        shape = f"[%s INFO] Step %2d/{self.attempt.planned:5}; {self.fields}{tail}"
        loss, rate = c["loss"], c["tokens"] / c["seconds"]
        speed = map(_whole, (rate * SOURCE_SHARE, rate, c["elapsed"]))
        times = [time.replace(".", ",") for time in times]
        columns = (times, c["step"], accuracy(loss), np.exp(loss), loss, c["lr"], *sizes, *speed)
        return [shape % row for row in rows(*columns)]

    def validation(self, time, step, scores):
        return self.say(
            time,
            "valid stats calculation\n                           took: 12.5 s.",
            f"validation BLEU: {scores['bleu']}",
            f"Train perplexity: {scores['perplexity'] * 2:g}",
            f"Train accuracy: {scores['accuracy'] * 0.8:g}",
            f"Validation perplexity: {scores['perplexity']:g}",
            f"Validation accuracy: {scores['accuracy']:g}",
        )

    def save(self, time, step):
        return self.say(time, f"Saving checkpoint {self.spec.model}/model_step_{step}.pt")

    def out_of_memory(self, time):
        return (
            'Traceback (most recent call last):\n  File "trainer.py", line 260, in train\n'
            "RuntimeError: CUDA out of memory. Tried to allocate 490.00 MiB (GPU 0; 15.78 GiB total capacity)\n"
        )


class OpenNmtPy2(OpenNmtPy3):
    metrics = ("perplexity", "accuracy")
    fields = "acc: %6.2f; ppl: %5.2f; xent: %4.2f; lr: %7.5f; "

    def sizes(self, c):
        return "%d/%d tok/s; %6d sec\n", []

    def validation(self, time, step, scores):
        return self.say(time, *(f"Validation {metric}: {value:g}" for metric, value in scores.items()))


class Eole(OpenNmtPy3):
    model_class = "EncoderDecoderModel"
    fields = "acc: %.1f; ppl: %5.2f; xent: %.2f; aux: 0.000; attn_ent: 0.000; lr: %.2e; "

    def start(self, time):
        summary = self.say(
            time,
            "Logging initialized (log_file: )",
            f"Random seed set to: {self.spec.seed}",
            "Training Configuration Summary",
            "World size: 1",
            "GPU ranks: [0]",
            "Parallel mode: data_parallel",
            f"Train steps: {self.attempt.planned}",
            f"Batch size: {self.attempt.batch}",
            f"Accumulation count: [{ACCUMULATION}]",
        )
        return summary + super().start(time)

    def resume(self):
        return f"Loading metadata from {self.spec.model}"

    def save(self, time, step):
        model = self.spec.model
        weights = f"Saving optimizer and weights to step_{step}, and symlink to {model}"
        return self.say(time, weights, f"Saving config and vocab to {model}")


class Lua(Dialect):
    """An epoch lasts from one validation to the next, and iterations count from its start."""

    saves_first = False
    metrics = ("perplexity",)

    def prefix(self, time):
        return f"[{time[5:7]}/{time[8:10]}/{time[2:4]} {time[11:19]} INFO] "

    def checkpoint(self, step):
        epoch, iteration = divmod(step, self.spec.validation_steps)
        return f"{self.spec.model}/model_" + ("checkpoint.t7" if iteration else f"epoch{epoch}.t7")

    def start(self, time):
        resumed = self.attempt.resumed_from
        epoch, iteration = divmod(resumed, self.spec.validation_steps)
        resume = [
            f"Loading checkpoint '{self.checkpoint(resumed)}'...",
            f"Resuming training from epoch {epoch + 1} at iteration {iteration + 1}...",
        ]
        return self.say(
            time,
            "Using GPU(s): 1",
            "Training Sequence to Sequence with Attention model...",
            "Loading data from 'data/corpus-train.t7'...",
            " * vocabulary size: source = 32000; target = 32000",
            f" * maximum batch size: {self.attempt.batch // 4}",
            *(resume if resumed else ["Building model..."]),
            " * number of parameters: 84814004",
            "Start training...",
        )

    def progress(self, times, c):
        size = self.spec.validation_steps
        epoch, iteration = np.divmod(c["step"] - 1, size)
        rate = _whole(c["tokens"] * SOURCE_SHARE / c["busy_seconds"])
        shape = f"%sEpoch %d ; Iteration %d/{size} ; Optim ADAM LR %.6f ; Source tokens/s %d ; Perplexity %.2f\n"
        columns = (map(self.prefix, times), epoch + 1, iteration + 1, c["lr"], rate, np.exp(c["loss"]))
        return [shape % row for row in rows(*columns)]

    def validation(self, time, step, scores):
        return self.say(
            time, "Evaluating on the validation dataset...", f"Validation perplexity: {scores['perplexity']:.2f}"
        )

    def save(self, time, step):
        return self.say(time, f"Saving checkpoint to '{self.checkpoint(step)}'...")

    def out_of_memory(self, time):
        return "luajit: cuda runtime error (2) : out of memory at THCStorage.cu:66\nstack traceback:\n"


def _whole(numbers):
    return np.rint(numbers).astype(int)
