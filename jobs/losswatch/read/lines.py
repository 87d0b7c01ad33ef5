"""Lines of text in Arrow and NumPy arrays, and the few operations that dialects need on them.

A line's *shape* is the line with every digit set to 0. A log has few shapes however long it is, so patterns run on the
shapes, and the places of their groups are then cut out of the real lines. A pattern must therefore treat all digits
alike. Text is binary, so that stray bytes need no repair, and each line keeps its line break.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from losswatch.read.masking import mask_secrets

Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]

# Digits are bounded so that a match fits its type, with room for arithmetic.
COUNT = r"\d{1,12}"
GROUPED = r"\d[\d,]{0,17}"
NUMBER = r"(?:-?\d+(?:\.\d+)?(?:[eE][-+]?\d{1,3})?|-?(?:nan|inf|NaN|Inf))"
END = r"\s*$"

_LONGEST_TEXT = 1000
_PAST_THE_CUT = 600


class Batch:
    """Some text, cut into lines at `offsets`."""

    def __init__(self, data: bytes | pa.Buffer, offsets: NDArray[np.int32]) -> None:
        self.bytes, self.offsets = np.frombuffer(data, np.uint8), offsets
        self.text = _binary(self.bytes, offsets)
        digits = self.bytes - np.uint8(ord("0"))
        digits *= digits < 10
        shapes = _binary(np.subtract(self.bytes, digits, out=digits), offsets).dictionary_encode()
        self.shapes, self.shape_of = shapes.dictionary, shapes.indices.to_numpy()

    @cached_property
    def beyond_ascii(self) -> Flags:
        """For each shape, whether it may hold bytes that are not UTF-8."""
        return flags(pc.match_substring_regex(self.shapes, r"[^\x00-\x7f]"))


@dataclass(frozen=True)
class Lines:
    """Some lines of a batch, by their rising positions in it."""

    batch: Batch
    index: Integers

    @classmethod
    def of(cls, data: bytes) -> Self:
        """The lines of `data`, which ends with a line break."""
        ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n")) + 1
        return cls(Batch(data, np.append(0, ends).astype(np.int32)), np.arange(len(ends)))

    @classmethod
    def among(cls, values: pa.Array) -> Self:
        """Each of some binary values as a line."""
        _, offsets, data = values.buffers()
        return cls(Batch(data or b"", np.frombuffer(offsets, np.int32, len(values) + 1)), np.arange(len(values)))

    def __len__(self) -> int:
        return len(self.index)

    @property
    def text(self) -> pa.Array:
        return self.batch.text.take(self.index)

    @property
    def starts(self) -> NDArray[np.int32]:
        """Where each line begins in the batch's bytes."""
        return self.batch.offsets[self.index]

    @cached_property
    def shapes(self) -> tuple[pa.Array, NDArray[np.int32]]:
        """The distinct shapes, and which of them each line has."""
        own = self.batch.shape_of[self.index]
        used = np.zeros(len(self.batch.shapes), np.bool_)
        used[own] = True
        return self.batch.shapes.filter(used), (np.cumsum(used, dtype=np.int32) - 1)[own]

    def at(self, index: Integers) -> "Lines":
        """Any lines of the same batch."""
        return Lines(self.batch, index)

    def where(self, mask: Flags) -> "Lines":
        return self if mask.all() else self.at(self.index[mask])

    def matches(self, pattern: str) -> Flags:
        if not self:
            return np.zeros(0, np.bool_)
        shapes, own = self.shapes
        return flags(pc.match_substring_regex(shapes, pattern))[own]

    def split(self, pattern: str) -> tuple["Lines", "Lines"]:
        """The lines that hold a match, and the others."""
        mask = self.matches(pattern)
        return self.where(mask), self.where(~mask)

    def extract(self, pattern: str) -> tuple["Fields", "Lines"]:
        """The groups of the lines that match, and the other lines. Capturing is slow, so `split` first."""
        shapes, own = self.shapes
        spans = pc.extract_regex_span(shapes, pattern)
        mask = flags(spans.is_valid())[own]
        return Fields(self.where(mask), spans, own[mask]), self.where(~mask)


@dataclass(frozen=True)
class Fields:
    """The named groups of a pattern, for the lines that it matched. A group that took no part is NULL."""

    lines: Lines
    spans: pa.StructArray  # for each shape, the offset and the length of each group
    shape_of: NDArray[np.int32]

    def __contains__(self, name: str) -> bool:
        return name in self.names

    @property
    def names(self) -> list[str]:
        return [field.name for field in self.spans.type]

    def lengths(self, name: str) -> NDArray[np.int32]:
        return self._places[name][self.shape_of, 1]

    def raw(self, name: str) -> pa.Array:
        lengths = self.lengths(name)
        if not lengths.any():
            return pa.nulls(len(lengths), pa.binary())
        # Every other value of this array is a group, and those between are what lies between them.
        bounds = np.empty(2 * len(lengths), np.int32)
        np.add(self.lines.starts, self._places[name][self.shape_of, 0], out=bounds[::2])
        np.add(bounds[::2], lengths, out=bounds[1::2])
        wanted = pa.array(np.arange(0, len(bounds), 2), mask=None if lengths.all() else lengths == 0)
        return _binary(self.lines.batch.bytes, bounds).take(wanted)

    def floats(self, name: str) -> pa.Array:
        return self.raw(name).view(pa.string()).cast(pa.float64())

    def counts(self, name: str, grouped: bool = False) -> pa.Array:
        digits = self.raw(name).view(pa.string())
        return (pc.replace_substring(digits, ",", "") if grouped else digits).cast(pa.int64())

    def texts(self, name: str) -> pa.Array:
        """The group as text. Only values that are too long or not ASCII go through Python, each once."""
        values, lengths, batch = self.raw(name), self.lengths(name), self.lines.batch
        delicate = (batch.beyond_ascii[batch.shape_of[self.lines.index]] & (lengths > 0)) | (lengths > _LONGEST_TEXT)
        if delicate.any():
            encoded = pc.binary_slice(values.filter(delicate), 0, _LONGEST_TEXT + _PAST_THE_CUT).dictionary_encode()
            safe = [short_text(value) for value in encoded.dictionary.to_pylist()]
            values = pc.replace_with_mask(values, pa.array(delicate), pa.array(safe, pa.binary()).take(encoded.indices))
        return pc.ascii_trim_whitespace(values.view(pa.string()))

    @cached_property
    def _places(self) -> dict[str, NDArray[np.int32]]:
        places = {name: np.zeros((len(self.spans), 2), np.int32) for name in self.names}
        for place, group in zip(places.values(), self.spans.flatten(), strict=True):
            place[flags(group.is_valid())] = group.flatten().to_numpy().reshape(-1, 2)
        return places


def flags(booleans: pa.Array) -> Flags:
    return (booleans.fill_null(False) if booleans.null_count else booleans).to_numpy(zero_copy_only=False)


def short_text(value: bytes) -> bytes:
    """Valid UTF-8 of a bounded length. Half a secret may not be known as one, so a text is masked before it is cut."""
    if len(value) > _LONGEST_TEXT:
        value = mask_secrets(value.decode(errors="replace")).encode()[:_LONGEST_TEXT]
    return value.decode(errors="replace").encode()


def _binary(data: NDArray[np.uint8], offsets: NDArray[np.int32]) -> pa.Array:
    return pa.Array.from_buffers(pa.binary(), len(offsets) - 1, [None, pa.py_buffer(offsets), pa.py_buffer(data)])
