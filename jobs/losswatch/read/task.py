"""The unit of work of both engines: reads some files and writes their raw rows as Parquet."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import cast

import pyarrow as pa

from losswatch.errors import UnreadableFileError
from losswatch.read.config_file import is_config_name, read_config
from losswatch.read.content import HEAD_BYTES, Content, open_file
from losswatch.read.masking import mask_secrets
from losswatch.read.output import Output
from losswatch.read.reader import Log, may_be_log, read_chunks
from losswatch.read.rows import OPTIONS, Rows, table
from losswatch.read.sources import Source
from losswatch.read.states import MAX_STATE_BYTES, state_reader
from losswatch.read.tensorboard import is_event_file, read_events
from losswatch.read.text import joined, plain_text
from losswatch.read.zeros import Zeros, is_text
from losswatch.toolkits import registry
from losswatch.warehouse.location import S3

MAX_EVENT_FILE_BYTES = 512 << 20

_LOG_NAME = re.compile(r"\blogs?\b|_log\b|\.(out|err|ipynb|[oe]\d+)\b|std(out|err)|slurm", re.IGNORECASE)
_TEXT_NAME = re.compile(r"[^.]*|.*\.(txt|text|\d+)", re.IGNORECASE)
_FIRST_LINES = 4096
_PARSED_BYTES = 32 << 20


@dataclass(frozen=True)
class Task:
    sources: list[Source]
    earlier: dict[str, Source]  # by path: the last reading of a file that may have grown
    targets: dict[str, str]  # by raw table: where to write it


@dataclass(frozen=True)
class Outcome:
    sources: list[Source]
    written: dict[str, tuple[int, int]]  # by raw table: rows and bytes


def run_task(task: Task) -> Outcome:
    output = Output(task.targets)
    pending = _PendingChunks(output)
    for source in task.sources:
        try:
            _read(source, task.earlier.get(source.path), pending, output)
        except UnreadableFileError as error:
            source.settle("failed", mask_secrets(str(error)))
        except OSError as error:
            source.settle("failed", error.strerror or str(error))
            source.retry = error.errno is not None or source.path.startswith(S3)
        pending.flush(at_least=_PARSED_BYTES)
    pending.flush()
    return Outcome(task.sources, output.close())


def _read(source: Source, earlier: Source | None, pending: "_PendingChunks", output: Output) -> None:
    path = PurePosixPath(source.path)
    with open_file(source.path) as file:
        content = Content(file, source.bytes, (earlier and earlier.digested_bytes) or 0)
        if not content.head:
            source.settle("skipped", "it is empty")
        elif is_event_file(content.head):
            _read_events(source, content, path.parent.name, output)
        elif read_state := state_reader(path.name):
            data = joined(content.blocks(), MAX_STATE_BYTES, "a state file")
            _keep(source, "log", read_state(cast(bytes, data), source.source), output, "it holds no training history")
        elif is_config_name(path.name) and not may_be_log(content.head[:_FIRST_LINES]):
            _read_config(source, content, output)
        elif len(content.head) < HEAD_BYTES or _seems_log(source, content, path.name):
            _read_log(source, content, path.name, pending)
        else:
            source.settle("skipped", "neither its first nor its last megabyte has a line of a training log")
    source.digest, source.digested_bytes = content.digest, content.size
    if (
        earlier
        and earlier.digest == content.prefix_digest
        and (source.kind != "config" or source.digest == earlier.digest)
    ):
        source.grew_from = earlier.source


def _seems_log(source: Source, content: Content, name: str) -> bool:
    """Judges a file by its name and its two ends, so that a large corpus need not be read."""
    if source.named or _LOG_NAME.search(name):
        return True
    if _TEXT_NAME.fullmatch(name) and not content.head.strip(b"\0"):
        return True  # it may be a log that was zeroed
    return may_be_log(content.head) or may_be_log(content.tail())


def _read_log(source: Source, content: Content, name: str, pending: "_PendingChunks") -> None:
    zeros = Zeros()
    pending.add(source, plain_text(content.blocks(), zeros))
    is_damaged = zeros.lost_bytes and is_text(content.head) and _seems_log(source, content, name)
    source.zero_bytes, source.first_zero_line = (zeros.lost_bytes, zeros.first_line) if is_damaged else (0, None)


def _read_config(source: Source, content: Content, output: Output) -> None:
    data, zeros = next(content.blocks()), Zeros()
    zeros.without_cut_lines(b"".join(zeros.marked([data])))
    if zeros.lost_bytes and is_text(data):
        # Options that are missing would be taken for their defaults, so none of a damaged config is used.
        source.zero_bytes, source.first_zero_line = zeros.lost_bytes, zeros.first_line
        source.settle("failed", "it is damaged")
    elif config := read_config(data):
        source.kind, source.toolkit, source.status = "config", config[0], "parsed"
        line, key, value = zip(*config[1], strict=True)
        output.add({"options": table(OPTIONS, {"source": source.source, "line": line, "key": key, "value": value})})
    else:
        source.settle("skipped", f"it is not a training config of {registry.projects('config.py')}")


def _read_events(source: Source, content: Content, folder: str, output: Output) -> None:
    data = joined(content.blocks(), MAX_EVENT_FILE_BYTES, "an event file")
    reason = f"it is a TensorBoard file with no scalar that {registry.projects('events.py')} writes"
    _keep(source, "tensorboard", read_events(cast(bytes, data), source.source, folder), output, reason)


def _keep(source: Source, kind: str, rows: Rows, output: Output, reason_if_none: str) -> None:
    if rows:
        source.kind, source.status = kind, "parsed"
        source.toolkit = next(iter(rows.values()))["toolkit"][0].as_py()
        output.add(rows)
    else:
        source.settle("skipped", reason_if_none)


class _PendingChunks:
    """Chunks of text that are parsed together, since a parse has a cost however little it is given."""

    def __init__(self, output: Output) -> None:
        self.output = output
        self.chunks: list[tuple[Source, Log, bytes]] = []
        self.size = 0

    def add(self, source: Source, text: Iterator[bytes]) -> None:
        source.kind, source.status = "log", "parsed"
        log = Log(source.source)
        for position, chunk in enumerate(text):
            if position:
                self.flush()
            self.chunks.append((source, log, chunk))
            self.size += len(chunk)

    def flush(self, at_least: int = 0) -> None:
        if self.size < at_least or not self.chunks:
            return
        chunks, self.chunks, self.size = self.chunks, [], 0
        self._parse(chunks)
        for source, log, _ in chunks:
            source.toolkit, source.lines = log.toolkit, log.lines
            source.unread_progress_lines, source.first_unread_line = log.unread_progress_lines, log.first_unread_line

    def _parse(self, chunks: list[tuple[Source, Log, bytes]]) -> None:
        """A text that trips the reader costs its own file, and not the night's ingest."""
        # Only the first log can have had an earlier chunk.
        first = deepcopy(chunks[0][1])
        try:
            rows = read_chunks([(log, text) for _, log, text in chunks])
        except (ValueError, IndexError, OverflowError, pa.ArrowException) as error:
            if len(chunks) == 1:
                chunks[0][0].settle(
                    "failed", f"losswatch's reader could not handle it ({mask_secrets(repr(error)):.200})"
                )
                return
            for source, log, text in chunks:
                vars(log).update(vars(first if source.source == first.source else Log(source.source)))
                self._parse([(source, log, text)])
        else:
            self.output.add(rows)
