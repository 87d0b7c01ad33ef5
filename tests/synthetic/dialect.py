"""What the writers of every toolkit share."""

import math

import numpy as np


def rows(*columns):
    """Python's own numbers format several times faster than NumPy's."""
    return zip(*(c.tolist() if isinstance(c, np.ndarray) else c for c in columns), strict=True)


def accuracy(loss):
    return 100 * math.e ** (-loss / 5)


class Dialect:
    """Writes one attempt. Each method takes the time as `2023-04-05 06:07:08.901` and returns whole lines."""

    loss_noise = 0.004
    saves_first = True  # or validates first
    metrics = ("loss", "perplexity", "bleu")

    def __init__(self, training, attempt):
        self.training, self.spec, self.attempt = training, training.spec, attempt

    def say(self, time, *messages):
        prefix = self.prefix(time)
        return prefix + f"\n{prefix}".join(messages) + "\n"

    def scores(self, loss):
        values = {"loss": loss, "perplexity": math.exp(loss), "bleu": 0.5 * accuracy(loss), "accuracy": accuracy(loss)}
        return {metric: values[metric] for metric in self.metrics}

    def finished(self, time):
        return ""
