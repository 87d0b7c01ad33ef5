"""TensorBoard event files of OpenNMT-py, Eole and OpenNMT-tf."""

from collections.abc import Collection

import numpy as np
import pyarrow as pa

from losswatch.errors import UnreadableFileError
from losswatch.read.event_records import HEADER_BYTES, has_sound_header, read_scalars
from losswatch.read.rows import PROGRESS, SCORES, Rows, table

# Columns of `progress`, each with the tags that have held it. The `train/` tags are means since the start.
_PY_COLUMNS = {
    "loss": ["progress/xent"],
    "accuracy": ["progress/accuracy"],
    "tgt_tok_s": ["progress/tgtper"],
    "lr": ["progress/lr"],
}
_TF_COLUMNS = {
    "loss": ["loss"],
    "lr": ["optim/learning_rate"],
    "src_tok_s": ["words_per_sec/source", "words_per_sec/features"],
    "tgt_tok_s": ["words_per_sec/target", "words_per_sec/labels"],
    "updates_per_second": ["steps_per_sec", "global_step/sec"],
    "grad_norm": ["gradients/global_norm", "optim/global_norm/gradient_norm"],
}
_PY_METRICS = {"xent": "loss", "ppl": "perplexity"}
_PY_NOT_SCORES = {"valid/tgtper", "valid/lr", "valid/patience", "valid/attention_entropy"}
_LAST_SECOND = 253_402_300_799  # of the year 9999


def is_event_file(head: bytes) -> bool:
    """Whether the file opens with a record that starts with a wall time. Other TFRecord files do not."""
    return head[HEADER_BYTES : HEADER_BYTES + 1] == b"\x09" and has_sound_header(head)


def read_events(data: bytes, source: int, folder: str) -> Rows:
    """The progress and scores in an event file whose parent folder is named `folder`. Other programs' have none."""
    found = read_scalars(data)
    if found is None:
        return {}
    scalars = _Scalars(found)
    toolkit, columns, metrics = _dialect(scalars.tags, folder, data)
    reports, scores = scalars.tagged(columns.get("loss", [])), scalars.tagged(metrics)
    steps = scalars.step[reports]
    progress = {column: scalars.beside(reports, tags) for column, tags in columns.items()}

    if toolkit == "opennmt-py" and 0 in scalars.step:
        steps, scores = _steps_from_report_counter(scalars, reports, scores)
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


class _Scalars:
    """A file's scalars in order. `tag` indexes `tags`."""

    def __init__(self, found: pa.Table) -> None:
        encoded = found["tag"].combine_chunks().dictionary_encode()
        # Early OpenNMT-tf 1.x names a counter after its tensor, as in `words_per_sec/labels:0`.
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
        chosen = np.where(fits_after & (~fits_before | (after - reports <= reports - before)), after, before)
        return pa.array(self.value[chosen], mask=~(fits_before | fits_after))

    def place(self, rows: np.ndarray, source: int, toolkit: str) -> dict[str, object]:
        known = (self.seconds[rows] > 0) & (self.seconds[rows] < _LAST_SECOND)
        microseconds = np.rint(np.where(known, self.seconds[rows], 0) * 1e6).astype(np.int64)
        clock = pa.array(microseconds, mask=~known)
        return {"source": source, "line": self.line[rows], "logged_at": clock, "toolkit": toolkit, "section": 0}


def _dialect(tags: list[str], folder: str, data: bytes) -> tuple[str, dict[str, list[str]], dict[str, str]]:
    """The toolkit, the tags of its progress columns, and the metric of each tag that is a score."""

    def under(prefix: str) -> dict[str, str]:
        return {tag: tag.removeprefix(prefix).lower() for tag in tags if tag.startswith(prefix)}

    if "progress/tgtper" in tags or "valid/tgtper" in tags:
        metrics = {tag: _PY_METRICS.get(name, name) for tag, name in under("valid/").items()}
        # Eole before 0.4 writes the very tags of OpenNMT-py.
        toolkit = "eole" if any(tag.endswith("/attention_entropy") for tag in tags) else "opennmt-py"
        return toolkit, _PY_COLUMNS, {tag: name for tag, name in metrics.items() if tag not in _PY_NOT_SCORES}
    word_rates = {*_TF_COLUMNS["src_tok_s"], *_TF_COLUMNS["tgt_tok_s"]}
    if word_rates.intersection(tags) or {"steps_per_sec", "optim/learning_rate"}.issubset(tags):
        return "opennmt-tf", _TF_COLUMNS, {}
    if "metrics/loss" in tags and (folder == "eval" or "metrics/perplexity" in tags):
        return "opennmt-tf", {}, under("metrics/")
    # Any TensorFlow 1 estimator writes `loss` to eval/. OpenNMT-tf's scorers, or the embeddings in its graph, tell.
    scorers = under("external_evaluation/")
    if scorers or (folder == "eval" and b"/w_embs" in data):
        return "opennmt-tf", {}, {tag: tag.lower() for tag in tags if "/" not in tag} | scorers
    return "", {}, {}


def _steps_from_report_counter(
    scalars: _Scalars, reports: np.ndarray, scores: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The steps of the reports, if they can be known, and the scores.

    Before 1.0, OpenNMT-py numbers its reports 0, 1, 2... from each start. Validations carry true steps, so two or more
    that agree give the interval and the origin. In 0.1 validations carry the epoch, which is below the report count.
    """
    counter = scalars.step[reports]
    scores = scores[scores > reports[0]] if len(reports) else scores
    step, first = np.unique(scalars.step[scores], return_index=True)
    count = np.append(-1, counter)[np.searchsorted(reports, scores[first])]
    if not len(step) or (step <= count).any():
        raise UnreadableFileError(
            "OpenNMT-py before 1.0 numbers its TensorBoard reports instead of giving their steps, "
            "and no validation here tells the steps. Ingest the run's text log."
        )
    interval = (step[-1] - step[0]) // max(count[-1] - count[0], 1)
    origin = step - interval * count
    if interval and (origin == origin[0]).all() and origin[0] > 0 and origin[0] % interval == 0:
        return origin[0] + interval * counter, scores
    return counter[:0], scores
