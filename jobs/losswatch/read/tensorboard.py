"""Reads TensorBoard event files. Each toolkit's events.py knows its own tags."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from losswatch.read.event_records import HEADER_BYTES, has_sound_header, read_scalars
from losswatch.read.rows import PROGRESS, SCORES, Rows, table
from losswatch.toolkits import registry

LAST_SECOND = 253_402_300_799  # of the year 9999


@dataclass(frozen=True)
class EventFile:
    """What a toolkit's `recognise` is given."""

    tags: list[str]
    folder: str  # the name of its parent
    data: bytes

    def under(self, prefix: str) -> dict[str, str]:
        """The tags with this prefix, each with the rest of its name in lower case."""
        return {tag: tag.removeprefix(prefix).lower() for tag in self.tags if tag.startswith(prefix)}


@dataclass(frozen=True)
class Tags:
    """What the tags of a toolkit's event file mean."""

    columns: Mapping[str, Sequence[str]] = field(default_factory=dict)  # of `progress`, with the tags that hold each
    metrics: Mapping[str, str] = field(default_factory=dict)  # by the tag of a score
    # Where the file's steps are not updates: from the rows of its reports and scores, the steps and the scores to keep.
    true_steps: Callable[["Scalars", np.ndarray, np.ndarray], tuple[np.ndarray, np.ndarray]] | None = None
    # Where the file says more than columns and metrics can: all its raw rows, from its scalars and its source.
    rows: Callable[["Scalars", int], Rows] | None = None


def is_event_file(head: bytes) -> bool:
    """Whether the file opens with a record that starts with a wall time. Other TFRecord files do not."""
    return head[HEADER_BYTES : HEADER_BYTES + 1] == b"\x09" and has_sound_header(head)


def read_events(data: bytes, source: int, folder: str) -> Rows:
    """The progress and scores in an event file whose parent folder is named `folder`. Other programs' have none."""
    found = read_scalars(data)
    if found is None:
        return {}
    scalars = Scalars(found)
    file = EventFile(scalars.tags, folder, data)
    for toolkit, module in registry.modules("events").items():
        if tags := module.recognise(file):
            return tags.rows(scalars, source) if tags.rows else _rows(scalars, tags, source, toolkit)
    return {}


def _rows(scalars: "Scalars", meanings: Tags, source: int, toolkit: str) -> Rows:
    columns, metrics = meanings.columns, meanings.metrics
    reports, scores = scalars.tagged(columns.get("loss", [])), scalars.tagged(metrics)
    steps = scalars.step[reports]
    progress = {column: scalars.beside(reports, tags) for column, tags in columns.items()}
    if meanings.true_steps:
        steps, scores = meanings.true_steps(scalars, reports, scores)
    rows = {}
    if len(steps):
        rows["progress"] = table(PROGRESS, scalars.place(reports, source, toolkit) | progress | {"step": steps})
    if len(scores):
        names = pa.array([metrics.get(tag) for tag in scalars.tags], pa.string()).take(scalars.tag[scores])
        given = {"step": scalars.step[scores], "metric": names, "value": scalars.value[scores]}
        if len(steps):
            above = np.searchsorted(reports, scores) - 1
            given["after_step"] = pa.array(steps[above], mask=above < 0)
        rows["scores"] = table(SCORES, scalars.place(scores, source, toolkit) | given)
    return rows


class Scalars:
    """A file's scalars in order. `tag` indexes `tags`."""

    def __init__(self, found: pa.Table) -> None:
        encoded = found["tag"].combine_chunks().dictionary_encode()
        # TensorFlow 1 can name a summary after its tensor, as in `words_per_sec/labels:0`.
        self.tags = [tag.decode(errors="replace").removesuffix(":0") for tag in encoded.dictionary.to_pylist()]
        self.tag = encoded.indices.to_numpy()
        self.line, self.seconds, self.step, self.value = (
            found[name].to_numpy() for name in ("line", "seconds", "step", "value")
        )

    def tagged(self, tags: Collection[str]) -> np.ndarray:
        return np.flatnonzero(np.array([tag in tags for tag in self.tags], bool)[self.tag])

    def beside(self, reports: np.ndarray, tags: Collection[str]) -> pa.Array | None:
        """For each report, the value under `tags` that was written next to it for the same step."""
        rows = self.tagged(tags)
        if not len(rows):
            return None
        following = np.searchsorted(rows, reports)
        before, after = rows[np.maximum(following - 1, 0)], rows[np.minimum(following, len(rows) - 1)]
        fits_before, fits_after = self.step[before] == self.step[reports], self.step[after] == self.step[reports]
        nearest = np.where(fits_after & (~fits_before | (after - reports <= reports - before)), after, before)
        return pa.array(self.value[nearest], mask=~(fits_before | fits_after))

    def place(self, rows: np.ndarray, source: int, toolkit: str) -> dict[str, object]:
        known = (self.seconds[rows] > 0) & (self.seconds[rows] < LAST_SECOND)
        microseconds = np.rint(np.where(known, self.seconds[rows], 0) * 1e6).astype(np.int64)
        clock = pa.array(microseconds, mask=~known)
        return {"source": source, "line": self.line[rows], "logged_at": clock, "toolkit": toolkit, "section": 0}
