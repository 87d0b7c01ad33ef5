"""Cuts a file's progress lines into stretches, so that the models can place them without looking at each line."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from losswatch.read.lines import Integers

Seconds = NDArray[np.float64]

# Time stamps are cut to whole seconds.
_CLOCK_SLACK = 2


@dataclass(frozen=True)
class Cursor:
    """The last progress line of a file's earlier chunks."""

    line: int
    step: int
    numbers: int
    time: float
    stretch: int
    peak: int  # the step before the last step back


@dataclass(frozen=True)
class Track:
    """The progress lines of a buffer, in order of file and line."""

    file: Integers
    line: Integers
    step: Integers
    numbers: Integers  # a sum of the bits of what the line measures
    time: Seconds  # NaN where it has no stamp
    window: Seconds  # since its job's previous progress line, or NaN

    @property
    def continues_file(self) -> NDArray[np.bool_]:
        return np.diff(self.file, prepend=-1) == 0

    @property
    def follows_another_job(self) -> NDArray[np.bool_]:
        """The lines whose window opened before the line above was printed."""
        return self.window > np.diff(self.time, prepend=np.nan) + _CLOCK_SLACK

    def doubled(self, after_start: NDArray[np.bool_], retried: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """The lines that repeat the one before: two log handlers print each twice, and a skipped step is `retried`."""
        repeats = retried | (np.diff(self.numbers, prepend=0) == 0)
        return self.continues_file & ~after_start & repeats & (np.diff(self.step, prepend=-1) == 0)

    def stretches(self, breaks: NDArray[np.bool_], cursor: Cursor | None) -> tuple[Integers, Integers]:
        """Each line's stretch and peak. With a cursor, the first line is the cursor's own.

        A stretch ends before each of `breaks` and at a step back. It also ends where steps pass the peak again, because
        when two jobs write to one file, that line is the leading job's.
        """
        previous = np.roll(self.step, 1)
        restarts = ~self.continues_file | (self.step <= previous)
        peaks = np.where(self.continues_file, previous, -1)
        names = self.line.copy()
        if cursor:
            peaks[0], names[0] = cursor.peak, cursor.stretch
        peak = peaks[_latest(restarts)]
        return names[_latest(restarts | breaks | ((self.step > peak) & (previous <= peak)))], peak


def _latest(flags: NDArray[np.bool_]) -> Integers:
    """For each position, the last one up to it that is flagged."""
    return np.maximum.accumulate(np.where(flags, np.arange(len(flags)), 0))
