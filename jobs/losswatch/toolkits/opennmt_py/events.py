"""The TensorBoard tags of OpenNMT-py."""

import numpy as np

from losswatch.errors import UnreadableFileError
from losswatch.read.tensorboard import EventFile, Scalars, Tags

# The `train/` tags are means since the start, and are not read.
_COLUMNS = {
    "loss": ["progress/xent"],
    "accuracy": ["progress/accuracy"],
    "tgt_tok_s": ["progress/tgtper"],
    "lr": ["progress/lr"],
}
_METRICS = {"xent": "loss", "ppl": "perplexity"}
_NOT_SCORES = {"tgtper", "lr", "patience", "attention_entropy"}


def recognise(file: EventFile) -> Tags | None:
    if "progress/tgtper" not in file.tags and "valid/tgtper" not in file.tags:
        return None
    metrics = {tag: _METRICS.get(name, name) for tag, name in file.under("valid/").items() if name not in _NOT_SCORES}
    return Tags(_COLUMNS, metrics, _steps_from_report_counter)


def _steps_from_report_counter(
    scalars: Scalars, reports: np.ndarray, scores: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The steps of the reports, if they can be known, and the scores.

    Before 1.0, OpenNMT-py numbers its reports 0, 1, 2... from each start. Validations carry true steps, so two or more
    that agree give the interval and the origin. In 0.1 validations carry the epoch, which is below the report count.
    """
    counter = scalars.step[reports]
    if 0 not in scalars.step:
        return counter, scores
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
