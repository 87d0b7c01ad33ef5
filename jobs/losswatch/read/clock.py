"""Reads the time stamp that a toolkit puts on its lines, wherever a wrapper's prefix has pushed it."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from losswatch.read.lines import Lines

_DIGITS = "YMDhmsf"
# Of each month since 1970, in days since then.
_FIRST_DAYS = np.arange("1970-01", "2200-01", dtype="datetime64[M]").astype("datetime64[D]").astype(np.int64)


@dataclass(frozen=True)
class Clock:
    layout: str  # fixed text, and a letter of YMDhmsf for each digit
    followed_by: str  # a pattern that tells this stamp from a wrapper's

    @property
    def pattern(self) -> str:
        return (
            "".join(r"\d" if c in _DIGITS else c if c == " " else re.escape(c) for c in self.layout) + self.followed_by
        )

    def read(self, lines: Lines) -> pa.Array:
        """The time of each line. NULL where it has no stamp, or one that is no date."""
        if not lines:
            return pa.nulls(0, pa.timestamp("us"))
        shapes, own = lines.shapes
        columns = pc.find_substring_regex(shapes, self.pattern).to_numpy()[own]
        if columns.max() < 0:
            return pa.nulls(len(lines), pa.timestamp("us"))
        text, width = lines.buffer.bytes, len(self.layout)
        windows = np.ndarray(len(text) - width + 1, f"V{width}", text, strides=1)
        stamps = windows[np.where(columns < 0, 0, lines.starts + columns)].view(np.uint8).reshape(-1, width)

        def field(letter: str) -> NDArray[np.int32]:
            value = np.zeros(len(lines), np.int32)
            for place in (place for place, character in enumerate(self.layout) if character == letter):
                value *= 10
                value += stamps[:, place].copy() & 0x0F
            return value

        year, month, day, hour, minute, second, fraction = map(field, _DIGITS)
        if self.layout.count("Y") == 2:
            year += 2000
        valid = (columns >= 0) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= 31) & (hour < 24)
        valid &= (year > 1970) & (year < 2200) & (minute < 60) & (second <= 60)
        days = _FIRST_DAYS.take((year - 1970) * 12 + month - 1, mode="clip") + (day - 1)
        seconds = days * 86400 + ((hour * 60 + minute) * 60 + second)
        micros = seconds * 10**6 + fraction * 10 ** (6 - self.layout.count("f"))
        return pa.array(micros, pa.timestamp("us"), mask=~valid)
