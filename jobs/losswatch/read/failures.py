"""Reads the lines around an error: the rest of its message, where it was raised, and by which program.

It runs only on lines that a rule has marked as an error, so a healthy log costs nothing here.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, takewhile
from typing import Any

import numpy as np
import pyarrow as pa

from losswatch.read.dialect import Reading, Signs
from losswatch.read.lines import Integers, Lines, short_text
from losswatch.read.rows import MARKS, PROGRESS, is_among
from losswatch.toolkits import known_errors, registry

Mark = dict[str, Any]

_KINDS = ("exception", "error", "out_of_memory", "divergence", "interrupt", "sequel")
_REACH = 400  # lines, above and below
_LONGEST_LINE = 4000
_MOST_LINES = 8  # of one message
_MOST_FRAMES = 30
# Of the errors between two signs of life, this many are read from each end.
_MOST_ERRORS = 24
_NEAR = 8
_LONGEST_EXCERPT = 20  # lines

# What a launcher, a container or a cloud's log puts before every line.
_WRAPPER = re.compile(
    r"^(?:\[task [^\]]*\] |\[rank\d+\]: ?|\[\d+,\d+\]<std\w+>:|[\d-]{10}T[\d:.]+Z (?:std\w+ [FP] )?"
    r"|\S+ +\| | *\d+: |> |`+)+"
)
_STAMP = re.compile(
    r"\[?(?:\d{4}-\d\d-\d\d|\d\d/\d\d/\d\d)[ T]\d\d:[^\] ]*(?: \w+)?\]? ?|(?:INFO|WARNING):|[IWE]\d{4} "
)
_HEADING = re.compile(r"Traceback \(most recent call last\)")
_OPENING = re.compile(rf"{_HEADING.pattern}|^usage: ")
_FRAME = re.compile(r'\s*File "(?:[^"]*[/\\])?([^"/\\]{1,60})", line \d+(?:, in (\S{1,60}))?')
# Every line that _OPENING or _FRAME matches, whatever stands before it.
_LANDMARK = rf"{_HEADING.pattern}|usage: |File \S"
# A first line that only announces the message.
_OPEN = re.compile(
    r"(?::|validation errors? for \w+|error\(s\) found\.|instance of '[^']*'|nodes? [^\n]*last\):)\s*$"
    r"|^\S*(?:yaml\.\S+|ConfigFileParserException|Unpickling\w+|ImportError): "
)
_ASIDE = re.compile(
    r"\s*(?:$|Detected at node|Node: |\[\[|Hint: |\[Op:|For further information|\d+ (?:success|derived)|<stack traces"
    r"|\(\d\) \w+: +Detected|[~^]+$|\d+ root error)"
)
_NEXT_MESSAGE = re.compile(r"Traceback|During handling|The above exception|Aborted|srun: |slurmstepd|real\s|\S*[$#] ")
# What Markdown and forums make of pasted text.
_EMPHASIS = re.compile(r"(?<=\S)\*\*$|^\*\*")
_STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")  # noqa: RUF001
# An abort in one of these has its real place in the call stack.
_HANDLER = re.compile(r"ErrorHandlers|unhandledException|ThreadPool")
_NATIVE_CALL = re.compile(r"(?:\[0x\w+\]\s+)?(\w+::[\w:]+)[^(]*?(\w*)\s+\(")
# Pydantic quotes the value that it refuses, which may be a secret.
_QUOTED_INPUT = re.compile(r" *\[type=\w+, input_value=.*")


def read_failures(lines: Lines, reading: Reading, signs: Sequence[Signs]) -> None:
    """Completes the marks of errors in `reading`, and adds a `raised` mark where the program can be told."""
    found: list[pa.Table] = []
    for position, rows in enumerate(reading.tables):
        if rows.schema == MARKS and (failed := is_among(rows["kind"], *_KINDS)).any():
            found.append(rows.filter(failed))
            reading.tables[position] = rows.filter(~failed)
    if not found:
        return
    errors = pa.concat_tables(found).sort_by("line")
    index = errors["line"].to_numpy()
    outer = _outermost(index, reading)
    bounds = np.append(reading.file_starts, len(lines))
    landmarks = lines.split(_LANDMARK)[0].index
    read = errors.filter(outer).to_pylist()
    # A sequel names the function that gave up.
    sequels = {row["line"]: row["text"] for row in read if row["kind"] == "sequel"}
    marks: list[Mark] = []
    for mark, at, file in zip(read, outer.nonzero()[0], reading.file_of(index[outer]), strict=True):
        start = max(bounds[file], index[at - 1] + 1 if at else 0)
        end = min(bounds[file + 1], index[at + 1] if at + 1 < len(index) else len(lines))
        sequel = sequels.get(end) if end - mark["line"] < _NEAR and end < bounds[file + 1] else None
        if sequel and mark["kind"] != "out_of_memory" and _HANDLER.search(sequel):
            sequel = " ".join([*_native_calls(lines, end + 1, min(bounds[file + 1], end + _MOST_FRAMES)), sequel])
        passage = _Passage(lines, landmarks, mark, range(start, end), range(*bounds[file : file + 2]), sequel)
        marks += passage.marks(signs, is_excerpt=bounds[file + 1] - bounds[file] <= _LONGEST_EXCERPT)
    others = errors.filter(~outer)
    reading.tables += [pa.Table.from_pylist(marks, MARKS), others.filter(~is_among(others["kind"], "sequel"))]


def _outermost(index: Integers, reading: Reading) -> np.ndarray:
    """A loop can print an error a million times, and only the first and the last few say anything."""
    alive = [
        (rows["line"] if rows.schema == PROGRESS else rows["line"].filter(rows["phase"].is_valid())).to_numpy()
        for rows in reading.tables
        if rows.schema in (PROGRESS, MARKS)
    ]
    group = np.searchsorted(np.sort(np.concatenate([reading.file_starts, *alive])), index, "right")
    position = np.arange(len(index))
    from_first, to_last = position - np.searchsorted(group, group), np.searchsorted(group, group, "right") - position
    return (from_first < _MOST_ERRORS) | (to_last <= _MOST_ERRORS)


class _Passage:
    """An error's line, with the lines between it and the errors on either side. Few of them are ever decoded."""

    def __init__(
        self, lines: Lines, landmarks: Integers, mark: Mark, between: range, file: range, sequel: str | None
    ) -> None:
        self.lines, self.mark, self.sequel, line = lines, mark, sequel, mark["line"]
        self.above = range(max(between.start, line - _REACH), line)
        self.below = range(line + 1, min(between.stop, line + _REACH))
        self.after_error = between.start > file.start and len(self.above) < _NEAR
        self.ends_file = between.stop == file.stop and len(self.below) < _NEAR
        marked = landmarks[slice(*landmarks.searchsorted([self.above.start, line]))].tolist()
        self.wrapper = _wrapper(lines, marked, line)
        (self.own,) = self._texts([line])
        texts = dict(zip(marked, self._texts(marked), strict=True))
        openings = [at for at, text in texts.items() if _OPENING.search(text)]
        # A pasted traceback often lacks its first lines.
        openings = openings or [at for at, text in texts.items() if _FRAME.match(text)][:1]
        self.traceback = list(self._texts(range(openings[-1], line))) if openings else []

    def _texts(self, index: Iterable[int]) -> Iterator[str]:
        return _plain(self.lines, index, self.wrapper)

    def marks(self, signs: Sequence[Signs], *, is_excerpt: bool) -> Iterator[Mark]:
        place = {"line": self.mark["line"]}
        raised, cause = self._raiser(signs), self._cause()
        speaker = None
        if cause and is_excerpt and not raised and not self.traceback:
            speaker = _toolkit_that_says(cause["text"])
            raised = {"toolkit": speaker} if speaker else None
        if cause and cause["kind"] == "exception" and (self.sequel or speaker):
            # What an abort follows, or a trainer says only when it gives up, was fatal with or without a traceback.
            cause |= {"kind": "error"}
        if cause:
            yield cause
        if cause and cause["kind"] == "exception" and self._lacks_heading():
            yield place | {"kind": "traceback", "text": self.mark["text"]}
        if raised:
            yield place | {"kind": "raised"} | raised

    def _cause(self) -> Mark | None:
        if self.mark["kind"] == "sequel":
            return self._message_above()
        if self.mark["kind"] == "interrupt":
            return self.mark
        return self.mark | {"text": self._message(), "detail": self._frames()}

    def _raiser(self, signs: Sequence[Signs]) -> Mark | None:
        below = self._texts(self.below[:_MOST_FRAMES])
        stack = takewhile(lambda text: not _STAMP.match(text) and not _OPENING.search(text), below)
        text = "\n".join([*(self.traceback or self._texts(self.above[-1:])), self.own, *stack, self.sequel or ""])
        for toolkit in signs:
            verdicts = {True: toolkit.trainer, False: toolkit.other_tools, None: toolkit.any_tool}
            for training, pattern in verdicts.items():
                if pattern and re.search(pattern, text):
                    return {"toolkit": toolkit.name, "training": training}
        return None

    def _message(self) -> str:
        text = _unformatted(self.mark["text"])
        if not _OPEN.search(text):
            return text
        below = self._texts(self.below)
        following = takewhile(lambda line: not _STAMP.match(line) and not _NEXT_MESSAGE.match(line), below)
        rest = (_QUOTED_INPUT.sub(".", line).strip() for line in _without_frames(following) if not _ASIDE.match(line))
        return short_text(" ".join([text, *islice(dict.fromkeys(rest), _MOST_LINES)]).encode()).decode()

    def _message_above(self) -> Mark | None:
        """A sequel only says that the program gave up. The line above says why, unless that is marked already."""
        if self.after_error and not any(map(_STAMP.match, self._texts(self.above))):
            return None
        upwards = enumerate(self._texts(reversed(self.above)), 1)
        distance, text = next(((n, text) for n, text in upwards if text), (0, self.own))
        text = text[stamp.end() :] if (stamp := _STAMP.match(text)) else text
        return self.mark | {
            "kind": "error",
            "line": self.mark["line"] - distance,
            "detail": short_text(self.mark["text"].encode()).decode(),
            "text": short_text(text.encode()).decode(),
        }

    def _frames(self) -> str | None:
        frames = [f"{frame[1]}:{frame[2]}" for frame in map(_FRAME.match, self.traceback) if frame and frame[2]]
        if not frames and self.sequel:
            return short_text(self.sequel.encode()).decode()
        return " ".join(frames[: _MOST_FRAMES // 2] + frames[_MOST_FRAMES // 2 :][-_MOST_FRAMES // 2 :]) or None

    def _lacks_heading(self) -> bool:
        """Whether an exception was raised, and not quoted by a warning, though no `Traceback` line says so."""
        if self.traceback and _HEADING.search(self.traceback[0]):
            return False
        return bool(self.traceback) or (self.ends_file and self.own.startswith(_unformatted(self.mark["text"])[:20]))


def _toolkit_that_says(message: str) -> str | None:
    """A message that was copied without its traceback may still be one that only one toolkit prints."""
    return next((toolkit for toolkit, pattern in _telling_phrases() if pattern.search(message)), None)


@cache
def _telling_phrases() -> list[tuple[str, re.Pattern[str]]]:
    catalogues = {name: toolkit.data("errors") for name, toolkit in registry.toolkits().items()}
    return [(toolkit, re.compile(pattern)) for toolkit, pattern in known_errors.telling_patterns(catalogues)]


def _native_calls(lines: Lines, start: int, end: int) -> Iterator[str]:
    """The innermost functions of a C++ call stack."""
    stack = takewhile(lambda text: not _STAMP.match(text), _plain(lines, range(start, end), _WRAPPER))
    calls = (call[1] + call[2] for call in map(_NATIVE_CALL.match, stack) if call and not call[1].startswith("std::"))
    return islice(calls, _MOST_LINES)


def _unformatted(text: str) -> str:
    text = text.rstrip()
    if text.isascii() and "*" not in text and "`" not in text:
        return text
    text = _EMPHASIS.sub("", text)
    return (text.removesuffix("`") if text.count("`") % 2 else text).translate(_STRAIGHT_QUOTES)


def _decoded(lines: Lines, index: Iterable[int]) -> Iterator[str]:
    return (lines.buffer.text[at].as_py()[:_LONGEST_LINE].decode(errors="replace") for at in index)


def _wrapper(lines: Lines, above: list[int], error: int) -> re.Pattern[str]:
    """A wrapper's prefix: whatever stands before both `Traceback` and the error, or else a known one."""
    heading = next(filter(None, map(_HEADING.search, _decoded(lines, reversed(above)))), None)
    if not heading or not heading.start():
        return _WRAPPER
    prefix = re.compile(re.sub(r"\d+", r"\\d+", re.escape(heading.string[: heading.start()])))
    return prefix if prefix.match(next(_decoded(lines, [error]))) else _WRAPPER


def _plain(lines: Lines, index: Iterable[int], wrapper: re.Pattern[str]) -> Iterator[str]:
    for text in _decoded(lines, index):
        yield _unformatted(text[found.end() :] if (found := wrapper.match(text)) else text)


def _without_frames(lines: Iterator[str]) -> Iterator[str]:
    """The lines that are neither a frame nor the source code below one."""
    depth = None
    for line in lines:
        indent = len(line) - len(line.lstrip())
        if _FRAME.match(line):
            depth = indent
        elif depth is None or indent <= depth:
            depth = None
            yield line
