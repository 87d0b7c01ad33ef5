"""Lines of text as one Arrow array, and the few operations that dialects need on them.

The array is binary, so that stray bytes need no repair: every pattern is ASCII. Each line keeps its line break.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from losswatch.formats.masking import mask_secrets

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

# Digits are bounded so that a match always fits its type.
COUNT = r"\d{1,18}"
GROUPED = r"\d[\d,]{0,17}"
NUMBER = r"(?:-?\d+(?:\.\d+)?(?:[eE][-+]?\d{1,3})?|-?(?:nan|inf|NaN|Inf))"
END = r"\s*$"

_LONGEST_TEXT = 1000


@dataclass(frozen=True)
class Fields:
    """The named groups of a pattern, for the lines that it matched. A group that took no part is NULL."""

    lines: "Lines"
    groups: pa.StructArray

    def __contains__(self, name: str) -> bool:
        return self.groups.type.get_field_index(name) >= 0

    @property
    def names(self) -> list[str]:
        return [field.name for field in self.groups.type]

    def raw(self, name: str) -> pa.Array:
        values = self.groups.field(name)
        return pc.if_else(pc.equal(pc.binary_length(values), 0), None, values)

    def floats(self, name: str) -> pa.Array:
        return self.raw(name).view(pa.string()).cast(pa.float64())

    def counts(self, name: str, grouped: bool = False) -> pa.Array:
        digits = self.raw(name).view(pa.string())
        return (pc.replace_substring(digits, ",", "") if grouped else digits).cast(pa.int64())

    def texts(self, name: str, tidy: Callable[[str], str | None] = str.strip) -> pa.Array:
        """The group as text, with secrets masked. Messages repeat, so each distinct one is handled once."""
        encoded = pc.binary_slice(self.raw(name), 0, _LONGEST_TEXT).dictionary_encode()
        distinct = [tidy(mask_secrets(value.decode(errors="replace"))) for value in encoded.dictionary.to_pylist()]
        return pa.array(distinct, pa.string()).take(encoded.indices)


@dataclass(frozen=True)
class Lines:
    """Some lines of a batch of text, each with its position in the batch."""

    text: pa.Array
    index: Integers
    batch: pa.Array

    @classmethod
    def of(cls, data: bytes) -> Self:
        """The lines of `data`, which ends with a line break."""
        ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n")) + 1
        offsets = np.concatenate([[0], ends]).astype(np.int32)
        text = pa.Array.from_buffers(pa.binary(), len(ends), [None, pa.py_buffer(offsets), pa.py_buffer(data)])
        return cls(text, np.arange(len(ends)), text)

    def __len__(self) -> int:
        return len(self.index)

    def at(self, index: Integers) -> "Lines":
        """Any lines of the same batch."""
        return Lines(self.batch.take(index), index, self.batch)

    def where(self, mask: NDArray[np.bool_]) -> "Lines":
        return self if mask.all() else Lines(self.text.filter(mask), self.index[mask], self.batch)

    def matches(self, pattern: str) -> NDArray[np.bool_]:
        if not self:
            return np.zeros(0, np.bool_)
        return pc.match_substring_regex(self.text, pattern).to_numpy(zero_copy_only=False)

    def split(self, pattern: str) -> tuple["Lines", "Lines"]:
        """The lines that hold a match, and the others."""
        mask = self.matches(pattern)
        return self.where(mask), self.where(~mask)

    def extract(self, pattern: str) -> tuple[Fields, "Lines"]:
        """The groups of the lines that match, and the other lines. Capturing is slow, so `split` first."""
        groups = pc.extract_regex(self.text, pattern)
        mask = groups.is_valid().to_numpy(zero_copy_only=False)
        return Fields(self.where(mask), groups.drop_null()), self.where(~mask)

    def characters(self) -> tuple[NDArray[np.uint8], NDArray[np.int32]]:
        """All the bytes, and where each line begins in them."""
        _, offsets, data = self.text.buffers()
        return np.frombuffer(data, np.uint8), np.frombuffer(offsets, np.int32, len(self), 4 * self.text.offset)
