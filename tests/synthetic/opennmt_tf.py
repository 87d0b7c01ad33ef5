"""OpenNMT-tf 2.32, and 1.25, which has no clock."""

from tests.synthetic.dialect import Dialect, rows
from tests.synthetic.training import ACCUMULATION, PEAK_RATE, SOURCE_SHARE, WARMUP

_DUMP = """\
Using parameters:
data:
  eval_features_file: data/valid.src
  eval_labels_file: data/valid.tgt
  train_features_file: data/train.src
  train_labels_file: data/train.tgt
eval:
  batch_size: 32
  external_evaluators: bleu
  steps: {spec.validation_steps}
infer:
  batch_size: 32
model_dir: {spec.model}
params:
  average_loss_in_time: true
  beam_width: 4
  decay_params:
    model_dim: 512
    warmup_steps: {warmup}
  decay_type: {decay}
  label_smoothing: 0.1
  learning_rate: {scale:.4f}
  optimizer: {optimizer}
score:
  batch_size: 64
train:
  batch_size: {attempt.batch}
  batch_type: tokens
  effective_batch_size: {effective}
  keep_checkpoint_max: 8
  maximum_features_length: 100
  maximum_labels_length: 100
  save_checkpoints_steps: {spec.validation_steps}
  save_summary_steps: {spec.interval}
  {limit}: {attempt.planned}
"""


class OpenNmtTf2(Dialect):
    loss_noise = 0.03  # the loss of one step, not of a window

    def prefix(self, time):
        return f"{time}000: I runner.py:310] "

    def parameters(self, time, **names):
        effective, scale = self.attempt.batch * ACCUMULATION, PEAK_RATE * (512 * WARMUP) ** 0.5
        return self.say(
            time,
            _DUMP.format(
                spec=self.spec, attempt=self.attempt, effective=effective, warmup=WARMUP, scale=scale, **names
            ),
            f"Accumulate gradients of {ACCUMULATION} iterations to reach effective batch size of {effective}",
        )

    def start(self, time):
        model, step = self.spec.model, self.attempt.resumed_from
        return (
            self.say(time, "Using OpenNMT-tf version 2.32.0", "Using model:\n(model): TransformerBase(\n)\n")
            + self.parameters(time, decay="NoamDecay", optimizer="LazyAdam", limit="max_step")
            + self.say(
                time,
                f"Restored checkpoint {model}/ckpt-{step}" if step else f"No checkpoint to restore in {model}",
                f"Training on {self.training.corpus} examples",
                "Number of model parameters: 93326081",
            )
        )

    def progress(self, times, c):
        shape = (
            "%s000: I runner.py:310] Step = %d ; steps/s = %.2f, tokens/s = %d (%d source, %d target) ; "
            "Learning rate = %f ; Loss = %f\n"
        )
        rate = c["tokens"] / c["busy_seconds"]
        source, target = (rate * SOURCE_SHARE).astype(int), rate.astype(int)
        pace = self.spec.interval / c["busy_seconds"]
        return [
            shape % row for row in rows(times, c["step"], pace, source + target, source, target, c["lr"], c["loss"])
        ]

    def validation(self, time, step, scores):
        return self.say(
            time,
            f"Running evaluation for step {step}",
            f"Evaluation predictions saved to {self.spec.model}/eval/predictions.txt.{step}",
            f"Evaluation result for step {step}: "
            + " ; ".join(f"{name} = {value:f}" for name, value in scores.items()),
        )

    def save(self, time, step):
        return self.say(time, f"Saved checkpoint {self.spec.model}/ckpt-{step}")

    def out_of_memory(self, time):
        return (
            'Traceback (most recent call last):\n  File "training.py", line 110, in __call__\n'
            "tensorflow.python.framework.errors_impl.ResourceExhaustedError: OOM when allocating tensor\n"
        )


class OpenNmtTf1(OpenNmtTf2):
    metrics = ("loss", "bleu")

    def prefix(self, time):
        return "INFO:tensorflow:"

    def start(self, time):
        step = self.attempt.resumed_from
        return (
            self.parameters(time, decay="noam_decay_v2", optimizer="LazyAdamOptimizer", limit="train_steps")
            + self.say(time, "Calling model_fn.", "Number of trainable parameters: 93326081", "Graph was finalized.")
            + f"{time}000: I tensorflow/core/common_runtime/gpu/gpu_device.cc:1511] Adding visible gpu devices: 0\n"
            + (self.restore(time, step) if step else "")
            + self.say(time, "Running local_init_op.", "Done running local_init_op.")
        )

    def restore(self, time, step):
        return self.say(time, f"Restoring parameters from {self.spec.model}/model.ckpt-{step}")

    def progress(self, times, c):
        shape = self.say(
            None,
            "global_step/sec: %g",
            "source_words/sec: %d",
            "target_words/sec: %d",
            "loss = %.7f, step = %d (%.3f sec)",
        )
        seconds = c["seconds"]
        rate = c["tokens"] / seconds
        columns = (self.spec.interval / seconds, rate * SOURCE_SHARE, rate, c["loss"], c["step"], seconds)
        return [shape % row for row in rows(*columns)]

    def validation(self, time, step, scores):
        return (
            self.say(time, f"Starting evaluation at {time[:10]}-{time[11:19]}")
            + self.restore(time, step)
            + self.say(
                time,
                f"BLEU evaluation score: {scores['bleu']:f}",
                f"Saving dict for global step {step}: global_step = {step}, loss = {scores['loss']:.7f}",
            )
        )

    def save(self, time, step):
        return self.say(time, f"Saving checkpoints for {step} into {self.spec.model}/model.ckpt.")
