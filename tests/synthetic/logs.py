"""A run as its toolkit's log, with the values that the log rounds."""

from dataclasses import dataclass, field

import numpy as np

from tests.synthetic.marian import Marian, OldMarian
from tests.synthetic.opennmt_py import Eole, Lua, OpenNmtPy2, OpenNmtPy3
from tests.synthetic.opennmt_tf import OpenNmtTf1, OpenNmtTf2
from tests.synthetic.training import PAUSE_MS, Spec, Training

TOOLKITS = {
    "marian": Marian,
    "marian-1.6": OldMarian,
    "opennmt-py": OpenNmtPy3,
    "opennmt-py-2": OpenNmtPy2,
    "eole": Eole,
    "opennmt-tf": OpenNmtTf2,
    "opennmt-tf-1": OpenNmtTf1,
    "opennmt-lua": Lua,
}
_RESTART_MS = 300_000


@dataclass
class Run:
    spec: Spec
    text: str = ""
    # One value per progress line: attempt, step, logged_at, loss, lr, tokens_per_update, superseded, and more.
    steps: dict[str, np.ndarray] = field(default_factory=dict)
    validations: list[tuple[int, int, str, float]] = field(default_factory=list)  # attempt, step, metric, value


def generate(spec):
    texts, chunks, validations = zip(*pieces(spec), strict=True)
    chunks = [chunk for chunk in chunks if chunk]
    steps = {name: np.concatenate([chunk[name] for chunk in chunks]) for name in chunks[0]}
    lowest_later = np.minimum.accumulate(steps["step"][::-1])[::-1][1:]
    steps["superseded"] = np.append(steps["step"][:-1] >= lowest_later, False)
    return Run(spec, "".join(texts), steps, [score for some in validations for score in some])


def pieces(spec):
    """The log a few megabytes at a time, each with its true progress columns and validation scores."""
    training = Training(spec)
    for attempt in training.attempts:
        dialect = TOOLKITS[spec.toolkit](training, attempt)
        yield dialect.start(_times([training.clock])[0]), None, []
        extra_saves = training.resumes | ({attempt.last_step} if attempt.ending == "finished" else set())
        for chunk in training.chunks(attempt, dialect.loss_noise):
            step, times, scores = chunk["step"], _times(chunk["logged_at"]), []
            lines = dialect.progress(times, chunk)
            validated = step % spec.validation_steps == 0
            saved = np.isin(step, list(extra_saves)) | (step // spec.interval % (spec.save_every or np.inf) == 0)
            for at in np.flatnonzero(validated | saved).tolist():
                now = int(step[at])
                save, validation = dialect.save(times[at], now), ""
                if validated[at]:
                    values = dialect.scores(float(chunk["valid_loss"][at]))
                    validation = dialect.validation(times[at], now, values)
                    scores += [(attempt.number, now, metric, value) for metric, value in values.items()]
                lines[at] += save + validation if dialect.saves_first else validation + save
            yield "".join(lines), chunk | {"attempt": np.full(len(step), attempt.number)}, scores
        if attempt.ending != "killed":
            yield getattr(dialect, attempt.ending)(_times([training.clock + PAUSE_MS])[0]), None, []
        training.clock += _RESTART_MS


def _times(clock):
    return [time.decode().replace("T", " ") for time in np.asarray(clock).astype("S23").tolist()]
