"""The scalars of a TensorBoard event file, decoded for many records at a time.

A record is a 64-bit length, a checksum of the length, an `Event` protocol buffer, and a checksum of that.
"""

import struct
from collections.abc import Iterator
from functools import cache

import numpy as np
import pyarrow as pa
from numpy.lib.stride_tricks import sliding_window_view

from losswatch.errors import UnreadableFileError

HEADER_BYTES = 12
# Only graphs, images and histograms are larger. They are stepped over without being read.
MAX_RECORD_BYTES = 2**16
MAX_FIELDS = 1024
_GROUP_BYTES = 2**20
_BLOCK = 32

# A protocol buffer key is a field number times 8, plus 0 for a varint, 1 for 8 bytes, 2 for a length or 5 for 4 bytes.
_WALL_TIME, _STEP, _SUMMARY = 1 * 8 + 1, 2 * 8, 5 * 8 + 2  # Event
_VALUE = 1 * 8 + 2  # Summary
_TAG, _SIMPLE_VALUE, _TENSOR = 1 * 8 + 2, 2 * 8 + 5, 8 * 8 + 2  # Summary.Value
_DTYPE, _CONTENTS = 1 * 8, (4 * 8 + 2, 5 * 8 + 2, 6 * 8 + 2)  # TensorProto: raw bytes, floats, doubles
_FLOAT, _DOUBLE = 1, 2
_FIXED_WIDTH = np.array([0, 8, 0, 0, 0, 4, 0, 0])


def has_sound_header(head: bytes) -> bool:
    return len(head) >= HEADER_BYTES and bool(_Bytes(head[:HEADER_BYTES]).sound(np.array([0]), np.array([8]))[0])


def read_scalars(data: bytes) -> pa.Table | None:
    """Each scalar's `line` (record number, from 1), `seconds`, `step`, `tag` and `value`; None with no records.

    A record that is cut short or fails its checksum is left out.
    """
    tables = []
    for line, start, bounds in _record_groups(data):
        buffer = _Bytes(data[start : start + bounds[-1]])
        tables.append(_scalars(buffer, bounds[:-1] + HEADER_BYTES, bounds[1:] - 4, line))
    return pa.concat_tables(tables) if tables else None


def _record_groups(data: bytes) -> Iterator[tuple[int, int, np.ndarray]]:
    """Groups of whole records: the first one's number, its offset, and the bounds of the records from there."""
    unpack = struct.Struct("<Q").unpack_from
    position, line, size = 0, 1, len(data)
    while position + HEADER_BYTES <= size:
        start, bounds = position, [position]
        stop = min(start + _GROUP_BYTES, size - HEADER_BYTES + 1)
        while position < stop and (length := unpack(data, position)[0]):
            position += length + HEADER_BYTES + 4
            bounds.append(position)
        # After a crash, the blocks that were never written read as zeros.
        zeros = position < stop
        headers = np.array(bounds[:-1], np.int64) - start
        sound = _Bytes(data[start : stop + HEADER_BYTES]).sound(headers, headers + 8)
        if not sound.all() or (zeros and data.count(0, position) < size - position):
            raise UnreadableFileError(
                f"the event file is damaged at record {line + np.append(sound, False).argmin()}. "
                "Copy it again from where it was written, or ingest the run's text log."
            )
        whole = bounds[:-1] if position > size or (len(bounds) > 1 and position - bounds[-2] > _GROUP_BYTES) else bounds
        if len(whole) > 1:
            yield line, start, np.array(whole) - start
        line += len(headers)
        if zeros:
            return


class _Bytes:
    """Reads at many offsets at once. Padding lets a read start anywhere up to the end."""

    def __init__(self, data: bytes) -> None:
        self.array = np.frombuffer(data + bytes(2 * _BLOCK), np.uint8)
        self.blocks = sliding_window_view(self.array, _BLOCK)

    def numbers(self, at: np.ndarray, dtype: str) -> np.ndarray:
        return np.ndarray(len(self.array) - 8, dtype, self.array, strides=(1,))[at]

    def varints(self, at: np.ndarray, present: np.ndarray | bool = True) -> tuple[np.ndarray, np.ndarray]:
        """The values, and the offsets after them."""
        byte = self.array[at] * present
        value, after = (byte & 127).astype(np.int64), at + present
        for shift in range(7, 70, 7):
            more = byte > 127
            if not more.any():
                break
            byte = self.array[after] * more
            value |= (byte & 127).astype(np.int64) << shift
            after += more
        return value, after

    def strings(self, start: np.ndarray, size: np.ndarray) -> pa.Array:
        bounds = np.append(np.column_stack([start, start + size]), start[-1:] + size[-1:]).astype(np.int32)
        pieces = pa.Array.from_buffers(pa.binary(), 2 * len(start), [None, *map(pa.py_buffer, (bounds, self.array))])
        return pieces.take(np.arange(0, len(pieces), 2))

    def sound(self, start: np.ndarray, end: np.ndarray) -> np.ndarray:
        """Whether each range is followed by its masked CRC-32C."""
        crc = np.full(len(start), 2**32 - 1, "<u4")
        for done in range(0, (end - start).max(initial=0), _BLOCK):
            active = np.flatnonzero(end - start > done)
            at = start[active] + done
            count = np.minimum(end[active] - at, _BLOCK)
            block, state = self.blocks[at, : max(count.max(), 4)], crc[active]
            block[:, :4] ^= state.view(np.uint8).reshape(-1, 4)
            rows = (count + _BLOCK - np.arange(block.shape[1])[:, None]) << 8
            crc[active] = np.bitwise_xor.reduce(_crc_table().take(rows + block.T)) ^ state >> np.minimum(count, 4) * 8
        crc = ~crc
        return (crc >> 15 | crc << 17) + np.uint32(0xA282EAD8) == self.numbers(end, "<u4")


@cache
def _crc_table() -> np.ndarray:
    """Row `_BLOCK + n`: what a byte that is n-th from the end of a block adds to its CRC. Earlier rows add nothing."""
    table = np.zeros((2 * _BLOCK + 1, 256), np.uint32)
    crc = np.arange(256, dtype=np.uint32)
    for row in table[_BLOCK + 1 :]:
        for _ in range(8):
            crc = crc >> 1 ^ (crc & 1) * np.uint32(0x82F63B78)
        row[:] = crc
    return table.ravel()


class _Fields:
    """The fields of many messages. `number` is a varint's value, or the size of any other field."""

    def __init__(self, buffer: _Bytes, start: np.ndarray, end: np.ndarray) -> None:
        self.messages = len(start)
        found = [np.empty((4, 0), np.int64)]
        message = np.flatnonzero(start < end)
        at = start[message]
        while len(message) and len(found) <= MAX_FIELDS:
            key, at = buffer.varints(at)
            wire = key & 7
            number, at = buffer.varints(at, wire & 5 == 0)
            number += _FIXED_WIDTH[wire]
            size, room = number * (wire > 0), end[message] - at
            fits = (size >= 0) & (size <= room)
            found.append(np.array([message, key * fits, at, number]))
            going = fits & (size < room)
            message, at = message[going], (at + size)[going]
        self.message, self.key, self.at, self.number = np.concatenate(found, axis=1)

    def single(self, *keys: int) -> tuple[np.ndarray, np.ndarray]:
        """The offset and number of a field that a message has once. Both are 0 where it is absent."""
        chosen = np.flatnonzero(np.logical_or.reduce([self.key == key for key in keys]))
        at, number = np.zeros((2, self.messages), np.int64)
        at[self.message[chosen]], number[self.message[chosen]] = self.at[chosen], self.number[chosen]
        return at, number


def _scalars(buffer: _Bytes, start: np.ndarray, end: np.ndarray, first_line: int) -> pa.Table:
    records = np.flatnonzero(end - start <= MAX_RECORD_BYTES)
    records = records[buffer.sound(start[records], end[records])]
    events = _Fields(buffer, start[records], end[records])
    at, size = events.single(_SUMMARY)
    summaries = _Fields(buffer, at, at + size)
    chosen = np.flatnonzero(summaries.key == _VALUE)
    chosen = chosen[np.argsort(summaries.at[chosen])]
    values = _Fields(buffer, summaries.at[chosen], summaries.at[chosen] + summaries.number[chosen])

    # TensorFlow 1 and PyTorch write a simple value; TensorFlow 2 writes a tensor of one number.
    at, size = values.single(_TENSOR)
    tensors = _Fields(buffer, at, at + size)
    (at, size), (_, dtype) = tensors.single(*_CONTENTS), tensors.single(_DTYPE)
    simple, _ = values.single(_SIMPLE_VALUE)
    double = (dtype == _DOUBLE) & (size == 8)
    tag, tag_size = values.single(_TAG)
    scalar = ((simple > 0) | double | (dtype == _FLOAT) & (size == 4)) & (tag > 0)
    at = np.where(simple > 0, simple, at)[scalar]
    with np.errstate(invalid="ignore"):
        value = np.where(double[scalar], buffer.numbers(at, "<f8"), buffer.numbers(at, "<f4"))

    event = summaries.message[chosen[scalar]]
    clock = events.single(_WALL_TIME)[0][event]
    return pa.table(
        {
            "line": first_line + records[event],
            "seconds": np.where(clock > 0, buffer.numbers(clock, "<f8"), np.nan),
            "step": events.single(_STEP)[1][event],
            "tag": buffer.strings(tag[scalar], tag_size[scalar]),
            "value": value,
        }
    )
