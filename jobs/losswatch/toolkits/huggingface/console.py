"""Reads the console output of one file, a chunk at a time: the Trainer's dicts among tqdm's bars, and its messages.

A dict's keys are free and its step is elsewhere in the text, so this goes from match to match and not over shapes.
"""

import json
import math
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from losswatch.read.lines import NUMBER
from losswatch.read.rules import Phase
from losswatch.toolkits.huggingface.history import Entry, History, count, steps_per_epoch
from losswatch.toolkits.huggingface.steps import Bar, by_bars, by_epochs, follow_epochs

Match = re.Match[bytes]

# The training bar has no label, unlike those of data loading and of saving.
_BAR = rb" *\d{1,3}%\|[^|\r\n]{0,900}\| (\d{1,12})/(\d{1,12}) \[([\d:]{5,12})<"
_ENTRY = rb"\{'[^\r\n]*"
_PAIR = re.compile(rf"'([^']{{1,200}})': (?:'|np\.float\d\d\(|tensor\()?({NUMBER})[',)}}]".encode())
_BAR_BELOW = re.compile(rb"\s*?[\r\n]" + _BAR)
# To print, tqdm blanks its bar, and draws it again with the exact step. The dict is between, unless stdout is buffered.
_REDRAWN = re.compile(rb"\r {8,}[\r\n](?! *\d{1,3}%\|)[^\r]{0,20000}\r" + _BAR)
_NEW_BAR = re.compile(rb"  0%\|[^|\r\n]{0,900}\| 0/(\d{1,12}) \[00:00<\?")
_STAMP = re.compile(rb"\] (\d{4}-\d\d-\d\d \d\d:\d\d:\d\d),(\d{3}) >> ")
_SUMMARY = {
    "train_examples": rb"Num examples",
    "epochs": rb"Num Epochs",
    "steps_per_epoch": rb"Num update steps per epoch",
    "batch_size": rb"Instantaneous batch size per device",
    "adjusted_batch": rb"batch size has been adjusted to:",
    "total_batch_size": rb"distributed & accumulation\)",
    "accumulation": rb"Gradient Accumulation steps",
    "train_steps": rb"Total optimization steps",
    "parameters": rb"Number of trainable parameters",
}
_SUMMARY_BYTES = 3000
_BLOCK_BYTES = 100_000
_ARGUMENT = re.compile(rb"^(\w+)=(.*?),? *$", re.MULTILINE)
_ARGUMENTS_END = re.compile(rb"\n\) *\n")
_CONSTANTS = {"None": None, "True": True, "False": False}


@dataclass
class Process:
    """What is known of the process that is printing."""

    facts: dict[str, int] = field(default_factory=dict)
    started: bool = False  # by the summary, and its bar is yet to come
    began_at: datetime | None = None
    total: int | None = None
    resumed_from: int = 0
    last_report: int | None = None
    interval: int | None = None
    has_epoch_length: bool = False
    redrawn: list[Bar] = field(default_factory=list)  # whose dicts are still in the buffer of stdout


@dataclass
class Console:
    process: Process = field(default_factory=Process)
    loaded: str | None = None
    model: dict[str, Any] = field(default_factory=dict)

    def read(self, text: bytes, line_of: Callable[[int], int], history: History) -> None:
        _Chunk(self, text, line_of, history).read()


class _Chunk:
    def __init__(self, console: Console, text: bytes, line_of: Callable[[int], int], history: History) -> None:
        self.console, self.text, self.line_of, self.history = console, text, line_of, history
        self.entries: list[Entry] = []
        self.below: list[Bar | None] = []
        self.summaries: list[Entry] = []
        self.bar_line = 0

    def read(self) -> None:
        for match, handle in sorted(self._matches(), key=lambda found: found[0].start()):
            handle(match)
        self._flush()

    def _matches(self) -> Iterator[tuple[Match, Callable[[Match], None]]]:
        handlers = {
            _ENTRY: self._entry,
            rb"Training/evaluation parameters \w*(?:Arguments|Config)\( *\n": self._arguments,
            rb"Model config \w+ (?=\{ *\n)": self._model,
            rb"Loading model from ([^\r\n]{1,1000}?)\)?\. *\n": self._loaded,
            rb"per_device_train_batch_size: \d+ \(from args\) != (\d{1,9})": self._kept_batch,
            rb"\*\*\*\*\* Running training \*\*\*\*\*": self._start,
            rb"training from (?:checkpoint with epoch \d+ and )?global step (\d{1,12})": self._resume,
            rb"Saving model checkpoint to ([^\r\n]{0,1000}?)(tmp-)?(checkpoint-(\d{1,12}))\s": self._save,
            rb"\*\*\*\*\* eval metrics \*\*\*\*\* *\n((?:[^\n=]{1,300}=[^\n]{1,100}\n){1,200})": self._final_scores,
        }
        for pattern, handle in handlers.items():
            yield from ((match, handle) for match in re.finditer(pattern, self.text))
        redrawn = list(_REDRAWN.finditer(self.text))
        yield from ((match, self._redrawn) for match in redrawn)
        # An evaluation has a bar too, so the training's is known by being drawn again below a dict.
        totals = {int(match[2]) for match in redrawn} | {self.console.process.total}
        ends = {match.end() + 1 for match in redrawn}
        new = (match for match in _NEW_BAR.finditer(self.text) if int(match[1]) in totals and match.end() not in ends)
        yield from ((match, self._new_bar) for match in new)

    def _mark(self, match: Match, kind: str, **columns: object) -> None:
        text = match[0].decode(errors="replace").strip()
        self.history.mark(self.line_of(match.start()), kind, text, logged_at=self._time(match), **columns)

    def _time(self, match: Match) -> datetime | None:
        start = max(match.start() - 100, 0)
        stamp = _STAMP.search(self.text, max(self.text.rfind(b"\n", start, match.start()), start), match.start())
        with suppress(ValueError):
            return stamp and datetime.fromisoformat(f"{stamp[1].decode()}.{stamp[2].decode()}")
        return None

    def _arguments(self, match: Match) -> None:
        """The example scripts print their arguments, one to a line."""
        self._flush()
        end = _ARGUMENTS_END.search(self.text, match.start(), match.end() + _BLOCK_BYTES)
        self._mark(match, "header", phase=Phase.OPTIONS)
        pairs = _ARGUMENT.findall(self.text, match.end(), end.start()) if end else []
        arguments = {key.decode(): _argument(value.decode(errors="replace")) for key, value in pairs}
        self.history.options(self.line_of(match.start()), arguments)

    def _model(self, match: Match) -> None:
        with suppress(ValueError, RecursionError):
            text = self.text[match.end() : match.end() + _BLOCK_BYTES].decode(errors="replace")
            self.console.model = json.JSONDecoder().raw_decode(text)[0]

    def _loaded(self, match: Match) -> None:
        self.console.loaded = match[1].decode(errors="replace")

    def _kept_batch(self, match: Match) -> None:
        """In 4.x a resume keeps the checkpoint's batch size, and the summary takes the difference for DataParallel."""
        process = self.console.process
        if "adjusted_batch" in process.facts and process.started:
            self.history.facts(self.line_of(match.start()), ignored_batch_size=process.facts.get("batch_size"))
            for row in self.history.found["options"][::-1]:
                if row["key"] == "reported.batch_size":
                    row["value"] = match[1].decode()
                    break

    def _start(self, match: Match) -> None:
        block = self.text[match.end() : match.end() + _SUMMARY_BYTES].split(b"*****")[0]
        found = {name: re.search(label + rb" (?:= )?([\d,]{1,15})\s", block) for name, label in _SUMMARY.items()}
        facts = {
            name: number for name, at in found.items() if at and (number := count(int(b"0" + at[1].replace(b",", b""))))
        }
        # Training loops that people write themselves borrow the heading.
        if "total_batch_size" not in facts or not re.search(
            rb"trainer\.py|trainable param|\n  Num Epochs|transformers", block
        ):
            return
        self._flush()
        line = self.line_of(match.start())
        self.console.process = Process(facts, True, self._time(match), facts.get("train_steps"))
        self._mark(match, "start", phase=Phase.BUILD, training=True)
        self.history.options(line, self.console.model)
        shown = {name: value for name, value in facts.items() if name not in ("epochs", "adjusted_batch")}
        self.history.facts(line, version=self.console.model.get("transformers_version"), **shown)
        self.console.model = {}

    def _new_bar(self, match: Match) -> None:
        """At the default verbosity, the bar is all that a start prints."""
        if self.console.process.started and not self.entries:
            self.console.process.started = False
            return
        self._flush()
        self.console.process = Process(total=int(match[1]))
        line, has_entries = self.line_of(match.start()), b"'epoch': " in self.text
        self.history.mark(
            line, "header", "The progress bar begins", phase=Phase.BUILD, training=True if has_entries else None
        )
        self.history.facts(line, train_steps=int(match[1]))

    def _resume(self, match: Match) -> None:
        self.console.process.resumed_from = int(match[1])
        self._mark(match, "resume", step=int(match[1]), detail=self.console.loaded)

    def _save(self, match: Match) -> None:
        folder = (match[1] + match[3]).decode(errors="replace")
        self._mark(match, "save", step=int(match[4]), detail=folder, training=True)

    def _entry(self, match: Match) -> None:
        if b"'epoch': " not in match[0] or not match[0].rstrip().endswith(b"}"):
            return
        values = {key.decode(errors="replace"): float(value) for key, value in _PAIR.findall(match[0])}
        entry = Entry(self.line_of(match.start()), values)
        if (
            ("loss" in values and "learning_rate" in values)
            or entry.closes
            or any(key.startswith("eval_") and key.endswith("runtime") for key in values)
        ):
            below = _BAR_BELOW.match(self.text, match.end())
            self.entries.append(entry)
            self.below.append(below and _bar(below))

    def _redrawn(self, match: Match) -> None:
        self.console.process.redrawn.append(_bar(match))
        self.bar_line = self.line_of(match.end())

    def _final_scores(self, match: Match) -> None:
        pairs = re.findall(rf"(eval_\S+) += +({NUMBER}) *\n".encode(), match[1])
        values = {key.decode(errors="replace"): float(value) for key, value in pairs}
        runtimes = {key.decode(errors="replace"): 0.0 for key in re.findall(rb"eval_\S*runtime", match[1])}
        self.summaries.append(Entry(self.line_of(match.start()), values | runtimes))

    def _flush(self) -> None:
        """Finds the steps of the entries that have been met, all of which are the current process's."""
        process, entries, below, summaries = self.console.process, self.entries, self.below, self.summaries
        self.entries, self.below, self.summaries = [], [], []
        # Once training has ended there is no bar, and what is printed is of the last step.
        end = next((position + 1 for position, entry in enumerate(entries) if entry.closes), len(entries))
        entries, late = entries[:end], entries[end:] + summaries
        if not entries:
            if process.redrawn and process.last_report is None:
                self.history.mark(
                    self.bar_line, "stepless", "The bar has no loss beside it", step=process.redrawn[-1].step
                )
            return
        if not self._find_steps(entries, below[:end]):
            if any("loss" in entry.values for entry in entries):
                self.history.mark(entries[0].line, "stepless", "The loss has no step beside it")
            return
        entries = [entry for entry in entries if entry.step >= 0]
        if not entries:
            return
        for entry in entries:
            if process.began_at and entry.elapsed is not None and 0 <= entry.elapsed < 1e9:
                entry.logged_at = process.began_at + timedelta(seconds=entry.elapsed)
        for entry in late:
            entry.step = entries[-1].step
        if (
            not process.has_epoch_length
            and "steps_per_epoch" not in process.facts
            and (length := steps_per_epoch(entries))
        ):
            self.history.facts(entries[0].line, steps_per_epoch=length[0])
            process.has_epoch_length = True
        self.history.after_step = None
        self.history.entries(entries + (late if entries[-1].closes else []), process.total)
        reports = [process.last_report, *(entry.step for entry in entries if "loss" in entry.values)]
        if len(reports) > 1 and reports[-1] and reports[-2]:
            process.interval = reports[-1] - reports[-2]
            self.history.facts(entries[-1].line, report_every=process.interval)
        process.last_report = reports[-1]

    def _find_steps(self, entries: list[Entry], below: list[Bar | None]) -> bool:
        process = self.console.process
        redrawn, process.redrawn = process.redrawn[: len(entries)], process.redrawn[len(entries) :]
        stated = [count(entry.values.get("step") or entry.values.get("global_step")) for entry in entries]
        for bars in (below, redrawn if follow_epochs(entries, redrawn) else []):
            if by_bars(entries, bars, process.last_report, process.interval):
                process.total = next((bar.total for bar in bars if bar), process.total)
                return True
        if all(stated):
            for entry, step in zip(entries, stated, strict=True):
                entry.step = step or 0
            return True
        length = _epoch_length(process.facts)
        return bool(length and by_epochs(entries, length, process.last_report or process.resumed_from))


def _epoch_length(facts: dict[str, int]) -> int | None:
    """Versions differ in whether the micro-batches that are left at the end of an epoch make an update."""
    if "steps_per_epoch" in facts or not facts.keys() >= {
        "train_examples",
        "total_batch_size",
        "epochs",
        "train_steps",
    }:
        return facts.get("steps_per_epoch")
    length, planned = facts["train_examples"] / facts["total_batch_size"], facts["train_steps"] / facts["epochs"]
    return int(planned) if planned.is_integer() and abs(planned - length) < 1 else math.ceil(length)


def _bar(match: Match) -> Bar:
    parts = reversed(match[3].split(b":"))
    return Bar(int(match[1]), int(match[2]), sum(int(part or 0) * 60**power for power, part in enumerate(parts)))


def _argument(text: str) -> object:
    """A value as JSON has it in the event file. An enum is printed with its class, as in SchedulerType.LINEAR."""
    if member := re.fullmatch(r"[A-Z][a-z]\w+\.([A-Z_\d]+)", text):
        return member[1].lower()
    return float(text) if re.fullmatch(r"-?\d+\.\d+|\d(\.\d+)?e-\d+", text) else _CONSTANTS.get(text, text)
