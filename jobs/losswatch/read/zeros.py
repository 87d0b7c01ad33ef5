"""Stretches of zero bytes, which a crash or a full disk leaves in a file where text was."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

# UTF-16 and UTF-32 have zero bytes in most characters, but never this many in a row.
SHORTEST_STRETCH = 8

_STRETCH = re.compile(rb"(\0{%d}\0*)" % SHORTEST_STRETCH)
_MARK = b"\0"
_TEXT_BYTES = b"\0\a\b\t\n\v\f\r\x1b" + bytes(range(32, 256))
_SAMPLE_BYTES = 1 << 16


@dataclass
class Zeros:
    """Takes the stretches out of one file's text, and keeps count of them."""

    lost_bytes: int = 0
    first_line: int | None = None
    _lines_passed: int = 0

    def marked(self, blocks: Iterable[bytes]) -> Iterator[bytes]:
        """The blocks with one zero byte for each stretch, and no other."""
        trailing = 0  # the zero bytes at the end of the last block, whose stretch may go on
        for block in blocks:
            if not trailing and _MARK not in block:
                yield block
                continue
            text = block.lstrip(_MARK)
            trailing += len(block) - len(text)
            if text:
                inner = text.rstrip(_MARK)
                parts = _STRETCH.split(inner) if _MARK * SHORTEST_STRETCH in inner else [inner]
                self.lost_bytes += sum(map(len, parts[1::2]))
                yield self._mark(trailing) + _MARK.join(part.replace(_MARK, b"") for part in parts[::2])
                trailing = len(text) - len(inner)
        if mark := self._mark(trailing):
            yield mark

    def without_cut_lines(self, chunk: bytes) -> bytes:
        """Whole lines of marked text, without what stands before a mark: it may stop in mid-number."""
        if _MARK not in chunk:
            if self.first_line is None:
                self._lines_passed += int(np.count_nonzero(np.frombuffer(chunk, np.uint8) == ord("\n")))
            return chunk
        *cut, last = chunk.split(_MARK)
        self.first_line = self.first_line or self._lines_passed + cut[0].count(b"\n") + 1
        return b"".join([*(piece[: piece.rfind(b"\n") + 1] for piece in cut), last])

    def _mark(self, length: int) -> bytes:
        if length < SHORTEST_STRETCH:
            return b""
        self.lost_bytes += length
        return _MARK


def is_text(head: bytes) -> bool:
    """Whether a file that begins so is text, or was. Binary files and tar archives have zeros of their own."""
    sample = head[:_SAMPLE_BYTES]
    controls = len(sample.translate(None, _TEXT_BYTES))
    return 50 * controls <= len(sample) - sample.count(0) and sample[257:262] != b"ustar"
