"""A file's bytes, decompressed, and what they tell about the file before it is parsed."""

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import BinaryIO

from xopen import xopen
from xxhash import xxh3_128

from losswatch.errors import UnreadableFileError
from losswatch.read.text import plain_text
from losswatch.warehouse.location import S3, resolve

BLOCK_BYTES = 8 << 20
HEAD_BYTES = 1 << 20
MAX_TEXT_BYTES = 64 << 30
# Logs shrink some tens of times, and a loop that prints one line some hundreds.
MAX_EXPANSION = 1000
_EXPANSION_FLOOR = 256 << 20
_ODD_BYTE = re.compile(rb"\\x([89a-f][0-9a-f])")


def open_file(path: str) -> BinaryIO:
    if path.startswith(S3):
        store, key = resolve(path)
        return io.BufferedReader(store.open_input_file(key), HEAD_BYTES)
    name = os.fsencode(path)
    if not os.path.lexists(name):
        name = _ODD_BYTE.sub(lambda match: bytes.fromhex(match[1].decode()), name)
    # xopen goes by the first bytes of a stream that has no name, so a wrong extension does no harm.
    return os.fdopen(os.open(name, os.O_RDONLY), "rb")


class Content:
    """Reads a file once, and keeps the digest of what it has read and of a prefix of that."""

    def __init__(self, file: BinaryIO, stored_bytes: int, prefix_bytes: int = 0) -> None:
        self.size = 0
        self.prefix_digest: str | None = None
        self._file, self._stored_bytes, self._prefix_bytes = file, stored_bytes, prefix_bytes
        self._limit = min(max(MAX_EXPANSION * stored_bytes, _EXPANSION_FLOOR), MAX_TEXT_BYTES)
        self._hash = xxh3_128()
        with _decompressing():
            self._stream = xopen(file, "rb", threads=0)
        self.head = self._read(HEAD_BYTES)

    @property
    def digest(self) -> str:
        return self._hash.hexdigest()

    def blocks(self) -> Iterator[bytes]:
        if self._stored_bytes > MAX_TEXT_BYTES:
            raise UnreadableFileError(f"it is larger than the limit of {MAX_TEXT_BYTES >> 30} GB")
        block = self.head + self._read(BLOCK_BYTES) if len(self.head) == HEAD_BYTES else self.head
        while block:
            yield block
            block = self._read(BLOCK_BYTES) if len(block) >= BLOCK_BYTES else b""

    def tail(self) -> bytes:
        """The last bytes as they are stored."""
        position = self._file.tell()
        self._file.seek(max(self._file.seek(0, os.SEEK_END) - HEAD_BYTES, 0))
        tail = self._file.read(HEAD_BYTES)
        self._file.seek(position)
        return tail

    def _read(self, size: int) -> bytes:
        with _decompressing():
            block = self._stream.read(size)
        split = self._prefix_bytes - self.size
        if 0 < split <= len(block):
            prefix = self._hash.copy()
            prefix.update(memoryview(block)[:split])
            self.prefix_digest = prefix.hexdigest()
        self._hash.update(block)
        self.size += len(block)
        if self.size > self._limit:
            raise UnreadableFileError(
                f"it unpacks to more than the limit of {MAX_EXPANSION} times its size, or {MAX_TEXT_BYTES >> 30} GB"
            )
        return block


@contextmanager
def _decompressing() -> Iterator[None]:
    try:
        yield
    except OSError:
        raise
    except Exception as error:  # each codec that xopen may choose has errors of its own
        raise UnreadableFileError(f"its compressed data is cut short or damaged ({error})") from None


def read_lines(path: str, first: int, last: int) -> list[str]:
    """Lines `first` to `last` of a log, numbered as in the tables. They are not masked."""
    with open_file(path) as file:
        chunks = plain_text(Content(file, MAX_TEXT_BYTES).blocks())
        lines = (line for chunk in chunks for line in io.BytesIO(chunk))
        return [line.decode(errors="replace").rstrip() for line in islice(lines, first - 1, last)]
