"""Reads text logs into the raw tables. Many small files share a buffer, and a large file comes in chunks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from losswatch.read.dialect import Reading, dialects
from losswatch.read.endings import ENDINGS
from losswatch.read.failures import read_failures
from losswatch.read.lines import Integers, Lines, flags
from losswatch.read.rows import SCHEMAS, Rows, is_among, replace_columns
from losswatch.read.stretches import Cursor, Track

# Each dialect sees the lines that those before it left.
DIALECTS = [*dialects(), ENDINGS]
_SIGNS = [dialect.signs for dialect in DIALECTS if dialect.signs]

PROGRESS_LINE = "|".join(dialect.progress for dialect in DIALECTS if dialect.progress)
_COMPLETE = "|".join(dialect.complete for dialect in DIALECTS if dialect.complete)
_DOCKER_LINE = r'^\{"log":"'
_TRACES = "|".join([PROGRESS_LINE, _DOCKER_LINE, *(dialect.traces for dialect in DIALECTS if dialect.traces)])
_MAY_BE_CUT = r"(?:\d[.,]?(?:[eE][-+]?)?|[-=:] ?|\[config\] [^\n]*)\n"


@dataclass
class Log:
    """A text file that is being read, and what has been learned of it."""

    source: int
    lines: int = 0
    toolkit: str | None = None
    unread_progress_lines: int = 0
    first_unread_line: int | None = None
    cursor: Cursor | None = None
    last_header: int = 0  # the line of the last start-up message
    memory: dict[str, Any] = field(default_factory=dict)

    def count_unread(self, lines: Sequence[int]) -> None:
        self.unread_progress_lines += len(lines)
        self.first_unread_line = self.first_unread_line or min(lines)


def may_be_log(sample: bytes) -> bool:
    """Whether some bytes of a file, in any wrapping, show a trace of a trainer."""
    return bool(Lines.of(sample.replace(b"\0", b"") + b"\n").matches(_TRACES).any())


def read_chunks(chunks: Sequence[tuple[Log, bytes]]) -> Rows:
    """The rows of the next chunk of each log. Only the first log may have had an earlier chunk."""
    logs = [log for log, _ in chunks]
    texts = [_whole_lines(log, text) for log, text in chunks]
    lines = every_line = Lines.of(*texts)
    bounds = np.searchsorted(lines.starts, np.cumsum([0, *map(len, texts)]))
    reading = Reading(bounds[:-1], [log.memory for log in logs])
    for dialect in DIALECTS:
        lines = dialect.read(lines, reading)
    read_failures(every_line, reading, _SIGNS)
    rows = _Placement(logs, reading).rows()
    for log, count in zip(logs, np.diff(bounds), strict=True):
        log.lines += int(count)
    return rows


def _whole_lines(log: Log, text: bytes) -> bytes:
    """`text` with a final line break. A last line that may stop in mid-number is blanked: it is still being written."""
    if not text or text.endswith(b"\n"):
        return text
    start = text.rfind(b"\n") + 1
    last = Lines.of(text[start:] + b"\n")
    if not last.matches(_MAY_BE_CUT)[0] or last.matches(rf"(?:{_COMPLETE})\n")[0]:
        return text + b"\n"
    if last.matches(PROGRESS_LINE)[0]:
        log.count_unread([log.lines + text.count(b"\n") + 1])
    return text[:start] + b"\n"


class _Placement:
    """Turns positions in a buffer into files and lines, and puts every row in its section."""

    def __init__(self, logs: list[Log], reading: Reading) -> None:
        self.logs, self.reading = logs, reading
        self.sources = np.array([log.source for log in logs])
        self.first_lines = np.array([log.lines + 1 for log in logs]) - reading.file_starts
        self.tables = {name: _in_order(schema, reading.tables) for name, schema in SCHEMAS.items()}

    def rows(self) -> Rows:
        self._note_files()
        marks = self.tables["marks"]
        headers = _positions(marks)[flags(marks["phase"].is_valid())]
        index, track, stretch = self._track(headers)
        header_files = self.reading.file_of(headers)
        header_lines = headers + self.first_lines[header_files]
        carried = np.array([log.last_header for log in self.logs])
        for name in ("scores", "marks", "options"):
            own = _positions(self.tables[name])
            file = self.reading.file_of(own)
            above = _last_in_file(index, track.file, own, file)
            header = np.append(header_lines, 0)[_last_in_file(headers, header_files, own, file)]
            header = np.where(header > 0, header, carried[file])
            placed = {
                "section": np.where(np.append(track.line, 0)[above] > header, np.append(stretch, 0)[above], header),
                "after_step": pa.array(np.append(track.step, 0)[above], mask=above < 0),
            }
            self.tables[name] = replace_columns(self.tables[name], placed)
        if len(headers):
            self.logs[header_files[-1]].last_header = int(header_lines[-1])
        return {name: self._placed(rows) for name, rows in self.tables.items() if len(rows)}

    def _track(self, headers: Integers) -> tuple[Integers, Track, Integers]:
        """Drops doubled progress lines and names the stretch of the others."""
        progress, cursor = self.tables["progress"], self.logs[0].cursor
        index, step = _positions(progress), progress["step"].to_numpy()
        numbers = np.sum([progress[name].to_numpy().view(np.int64) for name in ("loss", "tgt_tok_s", "accuracy")], 0)
        file = self.reading.file_of(index)
        time = progress["logged_at"].cast(pa.int64()).to_numpy() / 1e6
        window = progress["window_seconds"].to_numpy()
        columns: list[np.ndarray] = [index, file, index + self.first_lines[file], step, numbers, time, window]
        if cursor:
            carried = (-1, 0, cursor.line, cursor.step, cursor.numbers, cursor.time, np.nan)
            columns = [np.insert(column, 0, value) for column, value in zip(columns, carried, strict=True)]
        after_header = np.diff(np.searchsorted(headers, columns[0]), prepend=0) > 0
        if cursor and self.logs[0].last_header > cursor.line:
            after_header[1:2] = True
        marks = self.tables["marks"]
        skipped = marks.select(["line", "step"]).filter(is_among(marks["kind"], "skipped_batch")).drop_null()
        retried = self.reading.file_of(_positions(skipped)) << 40 | skipped["step"].to_numpy()
        is_retried = flags(pc.is_in(columns[1] << 40 | columns[3], pa.array(retried)))
        kept = ~Track(*columns[1:]).doubled(after_header, is_retried)
        index, *others = (column[kept] for column in columns)
        track = Track(*others)
        stretch, peak = track.stretches(after_header[kept] | track.follows_another_job, cursor)
        own = slice(1 if cursor else 0, None)
        progress = progress if kept.all() else progress.filter(kept[own])
        self.tables["progress"] = replace_columns(progress, {"section": stretch[own]})
        if len(index):
            last = (track.line[-1], track.step[-1], track.numbers[-1], track.time[-1], stretch[-1], peak[-1])
            self.logs[track.file[-1]].cursor = Cursor(*last)
        return index, track, stretch

    def _note_files(self) -> None:
        for name in ("progress", "scores", "marks"):
            rows = self.tables[name]
            named = np.flatnonzero(flags(rows["toolkit"].is_valid()))
            files = self.reading.file_of(_positions(rows)[named])
            is_last = np.diff(files, append=-1) != 0
            for file, toolkit in zip(files[is_last], rows["toolkit"].take(named[is_last]).to_pylist(), strict=True):
                self.logs[file].toolkit = self.logs[file].toolkit or toolkit
        unread = np.concatenate([np.zeros(0, np.int64), *self.reading.unread])
        files = self.reading.file_of(unread)
        for file in np.unique(files):
            self.logs[file].count_unread((unread[files == file] + self.first_lines[file]).tolist())

    def _placed(self, rows: pa.Table) -> pa.Table:
        index = _positions(rows)
        file = self.reading.file_of(index)
        return replace_columns(rows, {"source": self.sources[file], "line": index + self.first_lines[file]})


def _last_in_file(index: Integers, files: Integers, own: Integers, own_files: Integers) -> Integers:
    """For each of `own`, which of `index` is the last one up to it, or -1 if none is in the same file."""
    above = np.searchsorted(index, own, "right") - 1
    return np.where(np.append(files, -1)[above] == own_files, above, -1)


def _positions(rows: pa.Table) -> Integers:
    return rows["line"].to_numpy()


def _in_order(schema: pa.Schema, tables: list[pa.Table]) -> pa.Table:
    own = [rows for rows in tables if rows.schema == schema and len(rows)]
    if len(own) < 2:
        return own[0] if own else schema.empty_table()
    rows = pa.concat_tables(own)
    return rows.take(np.argsort(_positions(rows), kind="stable"))
