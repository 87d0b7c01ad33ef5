"""TensorBoard event files, byte for byte as TensorFlow and PyTorch frame them."""

import struct


def _crc_of_byte(crc):
    for _ in range(8):
        crc = crc >> 1 ^ 0x82F63B78 * (crc & 1)
    return crc


_CRC = [_crc_of_byte(byte) for byte in range(256)]


def _checked(data):
    crc = 0xFFFFFFFF
    for byte in data:
        crc = _CRC[(crc ^ byte) & 255] ^ crc >> 8
    crc ^= 0xFFFFFFFF
    return data + struct.pack("<I", ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF)


def _varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def field(number, content):
    return _varint(number * 8 + 2) + _varint(len(content)) + content


def record(content):
    return _checked(struct.pack("<Q", len(content))) + _checked(content)


def event(seconds, step, content):
    return record(b"\x09" + struct.pack("<d", seconds) + (b"\x10" + _varint(step) if step else b"") + content)


def opening(seconds=1.7e9):
    return event(seconds, 0, field(3, b"brain.Event:2"))


def simple(value):
    """A number as PyTorch and TensorFlow 1 store it."""
    return b"\x15" + struct.pack("<f", value)


def tensor(value):
    """A number as TensorFlow 2 stores it."""
    content = b"\x08\x01" + field(2, b"") + field(4, struct.pack("<f", value))
    return field(8, content) + field(9, field(1, field(1, b"scalars")))


def summary(seconds, step, values, store=simple):
    """One record with all of `values`, by tag."""
    parts = (field(1, field(1, tag.encode()) + store(value)) for tag, value in values.items())
    return event(seconds, step, field(5, b"".join(parts)))


def scalars(seconds, step, values, store=simple):
    """One record for each of `values`."""
    return b"".join(summary(seconds, step, {tag: value}, store) for tag, value in values.items())
