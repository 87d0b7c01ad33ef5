"""Lines of text in Arrow and NumPy arrays, and the few operations that dialects need on them.

A line's *shape* is the line with every digit set to 0. A log has few shapes however long it is, so patterns run on the
shapes, and the places of their groups are then cut out of the real lines. A pattern must therefore treat all digits
alike. Text is binary, so that stray bytes need no repair, and each line keeps its line break.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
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
# Several passes over this much text find it still in the processor's cache.
_CACHED_BYTES = 1 << 19


class Buffer:
    """Some text, cut into lines at `offsets`."""

    def __init__(self, data: pa.Buffer, offsets: NDArray[np.int32]) -> None:
        self.bytes, self.offsets = np.frombuffer(data, np.uint8), offsets
        self.text = _binary(self.bytes, offsets)
        inner = offsets.searchsorted(np.arange(_CACHED_BYTES, offsets[-1], _CACHED_BYTES, dtype=np.int32))
        cuts = [0, *inner, len(self.text)]
        shapes = pa.concat_arrays([self._shapes(offsets[first : last + 1]) for first, last in pairwise(cuts)])
        self.shapes, self.shape_of = shapes.dictionary, shapes.indices.to_numpy().astype(np.int64)

    def _shapes(self, offsets: NDArray[np.int32]) -> pa.DictionaryArray:
        text = self.bytes[offsets[0] : offsets[-1]]
        digits = text - np.uint8(ord("0"))
        digits *= (digits < 10).view(np.uint8)
        return _binary(np.subtract(text, digits, out=digits), offsets - offsets[0]).dictionary_encode()


@dataclass(frozen=True)
class Lines:
    """Some lines of a buffer, by their rising positions in it."""

    buffer: Buffer
    index: Integers

    @classmethod
    def of(cls, *texts: bytes) -> Self:
        """The lines of some texts, each of which ends with a line break."""
        # Arrow's pool keeps freed memory, while each large array of NumPy's or Python's is paged in afresh.
        memory = pa.allocate_buffer(sum(map(len, texts)))
        data = np.concatenate([np.frombuffer(text, np.uint8) for text in texts], out=np.frombuffer(memory, np.uint8))
        starts = range(0, len(data), _CACHED_BYTES)
        ends = [np.flatnonzero(data[start : start + _CACHED_BYTES] == ord("\n")) + (start + 1) for start in starts]
        buffer = Buffer(memory, np.concatenate([[0], *ends], dtype=np.int32))
        return cls(buffer, np.arange(len(buffer.text)))

    @classmethod
    def among(cls, values: pa.Array) -> Self:
        """Each of some binary values as a line."""
        _, offsets, data = values.buffers()
        return cls(
            Buffer(data or pa.py_buffer(b""), np.frombuffer(offsets, np.int32, len(values) + 1)), np.arange(len(values))
        )

    def __len__(self) -> int:
        return len(self.index)

    @property
    def text(self) -> pa.Array:
        return self.buffer.text.take(self.index)

    @cached_property
    def starts(self) -> NDArray[np.int32]:
        """Where each line begins in the buffer's bytes."""
        return self.buffer.offsets[self.index]

    @cached_property
    def shapes(self) -> tuple[pa.Array, Integers]:
        """The distinct shapes, and which of them each line has."""
        own = self.buffer.shape_of[self.index]
        used = np.zeros(len(self.buffer.shapes), np.bool_)
        used[own] = True
        return self.buffer.shapes.filter(used), (np.cumsum(used) - 1)[own]

    def at(self, index: Integers) -> "Lines":
        """Any lines of the same buffer."""
        return Lines(self.buffer, index)

    def where(self, mask: Flags) -> "Lines":
        return self if mask.all() else self.at(self.index.compress(mask))

    def matches(self, pattern: str) -> Flags:
        if not self:
            return np.zeros(0, np.bool_)
        shapes, own = self.shapes
        matching = flags(pc.match_substring_regex(shapes, pattern))
        return matching[own] if matching.any() else np.zeros(len(own), np.bool_)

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
    shape_of: Integers

    def __contains__(self, name: str) -> bool:
        return name in self.names

    @property
    def names(self) -> list[str]:
        return [field.name for field in self.spans.type]

    def lengths(self, name: str) -> NDArray[np.int32]:
        return self._places[name][1][self.shape_of]

    def raw(self, name: str) -> pa.Array:
        return self._converted(name, lambda groups: groups.view(pa.binary()))

    def floats(self, name: str) -> pa.Array:
        return self._converted(name, lambda groups: groups.cast(pa.float64()))

    def counts(self, name: str, grouped: bool = False) -> pa.Array:
        return self._converted(
            name, lambda groups: (pc.replace_substring(groups, ",", "") if grouped else groups).cast(pa.int64())
        )

    def texts(self, name: str) -> pa.Array:
        return self.encoded_texts(name).dictionary_decode()

    def encoded_texts(self, name: str) -> pa.DictionaryArray:
        """The group as text. Only values that are too long or not ASCII go through Python, each once."""
        encoded = self._converted(name, lambda groups: groups.view(pa.binary()).dictionary_encode())
        values = encoded.dictionary
        delicate = flags(pc.greater(pc.binary_length(values), _LONGEST_TEXT))
        delicate |= ~flags(pc.string_is_ascii(values.view(pa.string())))
        if delicate.any():
            long = pc.binary_slice(values.filter(delicate), 0, _LONGEST_TEXT + _PAST_THE_CUT).to_pylist()
            values = pc.replace_with_mask(values, pa.array(delicate), pa.array(map(short_text, long), pa.binary()))
        return pc.ascii_trim_whitespace(values.view(pa.string())).dictionary_encode().take(encoded.indices)

    def _converted(self, name: str, convert: Callable[[pa.Array], pa.Array]) -> pa.Array:
        """Converts the group where it stands: as every other value of an array whose NULLs are the text between."""
        offsets, lengths = self._places[name]
        if not lengths.any() or not self.lines:
            return pa.nulls(len(self.lines), convert(pa.nulls(0, pa.string())).type)
        bounds, valid = np.empty((len(self.lines), 2), np.int32), np.zeros((len(self.lines), 2), np.bool_)
        lengths = lengths[self.shape_of]
        _, starts, text = self._text.buffers()
        np.add(np.frombuffer(starts, np.int32, len(self.lines)), offsets[self.shape_of], out=bounds[:, 0])
        np.add(bounds[:, 0], lengths, out=bounds[:, 1])
        valid[:, 0] = lengths > 0
        buffers = [np.packbits(valid, bitorder="little"), bounds, text]
        groups = pa.Array.from_buffers(pa.string(), bounds.size - 1, list(map(pa.py_buffer, buffers)))
        return convert(groups).take(self._every_other)

    @cached_property
    def _text(self) -> pa.Array:
        """Each group is another pass over the lines, which is much faster with no other lines between them."""
        return self.lines.text

    @cached_property
    def _every_other(self) -> pa.Array:
        return pa.array(np.arange(0, 2 * len(self.lines), 2))

    @cached_property
    def _places(self) -> dict[str, NDArray[np.int32]]:
        """For each group, its offsets and its lengths in the shapes."""
        places = {name: np.zeros((2, len(self.spans)), np.int32) for name in self.names}
        for place, group in zip(places.values(), self.spans.flatten(), strict=True):
            place.T[flags(group.is_valid())] = group.flatten().to_numpy().reshape(-1, 2)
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
