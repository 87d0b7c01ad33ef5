"""A step that keeps rising, for the formats that count iterations within an epoch."""

import numpy as np

from losswatch.read.dialect import Reading
from losswatch.read.lines import Fields, Integers


def rising_steps(fields: Fields, reading: Reading) -> Integers:
    """Iterations since epoch 1. The group `per_epoch` is below 1 where the trainer does not know it."""
    file = reading.file_of(fields.lines.index)
    epoch, iteration, per_epoch = (fields.counts(name).to_numpy() for name in ("epoch", "iteration", "per_epoch"))
    if not len(epoch):
        return iteration
    starts = np.flatnonzero((np.diff(file, prepend=-1) != 0) | (np.diff(epoch, prepend=-1) != 0))
    lengths = np.maximum.reduceat(np.maximum(iteration, per_epoch), starts)
    offsets = np.zeros(len(starts), np.int64)
    for position, start in enumerate(starts):
        if start and file[start] == file[start - 1] and epoch[start] > epoch[start - 1]:
            offsets[position] = offsets[position - 1] + lengths[position - 1] * (epoch[start] - epoch[start - 1])
        else:
            offsets[position] = max(epoch[start] - 1, 0) * max(per_epoch[start], 0)
    return np.repeat(offsets, np.diff(starts, append=len(epoch))) + iteration
