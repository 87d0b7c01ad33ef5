"""TensorBoard event files, byte for byte as TensorFlow and PyTorch frame them."""

import math
import struct
from datetime import UTC

from tests.synthetic.dialect import accuracy, rows

_VALID_TAGS = {"perplexity": "valid/ppl", "accuracy": "valid/accuracy", "bleu": "valid/BLEU"}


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


def event_files(run):
    """The event files that a generated OpenNMT-py, Eole or OpenNMT-tf 2.x run leaves, by relative path."""
    tf = run.spec.toolkit == "opennmt-tf"
    files, names, validations = {}, {}, {}

    def write(attempt, folder, seconds, step, values):
        name = names.setdefault((attempt, folder), f"{folder}events.out.tfevents.{int(seconds)}.gpu.{attempt}")
        files.setdefault(name, [opening(seconds)]).append(scalars(seconds, step, values, tensor if tf else simple))

    for attempt, step, metric, value in run.validations:
        validations.setdefault((attempt, step), {})[metric] = value
    columns = ("attempt", "step", "logged_at", "loss", "lr", "tokens", "busy_seconds" if tf else "seconds")
    for attempt, step, time, loss, lr, tokens, window in rows(*(run.steps[name] for name in columns)):
        seconds, scores = time.replace(tzinfo=UTC).timestamp(), validations.get((attempt, step))
        if tf:
            rates = {"steps_per_sec": run.spec.interval / window, "words_per_sec/target": tokens / window}
            write(attempt, "", seconds, step, rates | {"loss": loss, "optim/learning_rate": lr})
            if scores:
                write(attempt, "eval/", seconds, step, {f"metrics/{name}": value for name, value in scores.items()})
        else:
            values = {
                "xent": loss,
                "ppl": math.exp(loss),
                "accuracy": accuracy(loss),
                "tgtper": tokens / window,
                "lr": lr,
            }
            values |= {"attention_entropy": 0} if run.spec.toolkit == "eole" else {}
            write(attempt, "", seconds, step, {f"progress/{name}": value for name, value in values.items()})
            if scores:
                write(attempt, "", seconds, step, {_VALID_TAGS[name]: value for name, value in scores.items()})
    return {name: b"".join(records) for name, records in files.items()}
