"""Logs on disk: one of any size, one that grows, and a tree of experiments."""

import math
import random
import re
from dataclasses import replace
from functools import cache
from itertools import count

from tests.synthetic.logs import TOOLKITS, generate, pieces
from tests.synthetic.training import Jump, Restart, Spec

# File sizes are log-normal, with the median and mean (about twice the median) of public logs.
_MEDIAN_BYTES, _SIGMA = 68_000, 1.2


def write_log(path, spec):
    """Writes the log in bounded memory and returns its size. `lines_for` gives the lines of a wanted size."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        return sum(file.write(text.encode()) for text, _, _ in pieces(spec))


def grow_log(path, spec, lines):
    """Appends `lines` more progress lines to the log of `spec`, and returns the spec of the whole.

    A run that was killed goes on as if it had only been running. One that ended is resumed from its last save.
    """
    grown = replace(spec, lines=spec.lines + lines, ending="killed")
    if spec.ending != "killed":
        rollback = 0 if spec.ending == "finished" else spec.last_step % spec.validation_steps
        grown = replace(grown, restarts=(*spec.restarts, Restart(spec.last_step, rollback, ending=spec.ending)))
    written = path.stat().st_size
    with path.open("ab") as file:
        for text, _, _ in pieces(grown):
            file.write(text.encode()[written:])
            written = max(written - len(text), 0)
    return grown


def lines_for(toolkit, size):
    """The progress lines of a log of about `size` bytes."""
    fixed, per_line = _sizes(toolkit)
    return max(round((size - fixed) / per_line), 5)


@cache
def _sizes(toolkit):
    short, long = (len(generate(Spec(toolkit, lines=lines)).text) for lines in (10, 1010))
    return short - (long - short) / 100, (long - short) / 1000


def write_archive(folder, total_bytes=math.inf, files=math.inf, toolkits=tuple(TOOLKITS), seed=0, busy=False):
    """Writes logs until there are `total_bytes` or `files` of them, and returns each path's spec.

    A `busy` archive has the restarts, saves and scores of real teams' trees, and Marian's validation logs.
    """
    if total_bytes == files == math.inf:
        raise ValueError("give total_bytes or files")
    draw, specs, written = random.Random(seed), {}, 0
    for number in count():
        if number >= files or written >= total_bytes:
            return specs
        toolkit = draw.choice(toolkits)
        lines = lines_for(toolkit, draw.lognormvariate(math.log(_MEDIAN_BYTES), _SIGMA))
        spec = Spec(toolkit, seed * 10**7 + number, lines, interval=draw.choice([50, 100, 500, 1000]))
        if busy:
            spec = replace(spec, **_habits(spec, draw))
        if draw.random() < 0.1:
            spec = replace(spec, **_incident(spec, draw))
        path = folder / f"project-{number // 50:04}" / f"{toolkit}-{number:06}" / "train.log"
        specs[path] = spec
        written += write_log(path, spec)
        if busy and (scores := re.findall(r".*\[valid\].*\n", path.read_text())):
            written += path.with_name("valid.log").write_text("".join(scores))


def _habits(spec, draw):
    """A real run has 3.4 attempts, and for each progress line 1.5 events and 0.4 scores."""
    ends = sorted(draw.sample(range(1, spec.lines), min(int(draw.expovariate(1 / 3.2)), spec.lines - 1)))
    endings = draw.choices(["killed", "out_of_memory"], [4, 1], k=len(ends))
    return {
        "restarts": tuple(Restart(end * spec.interval, ending=how) for end, how in zip(ends, endings, strict=True)),
        "save_every": draw.choice([1, 1, 2, 5]),
        "validate_every": draw.choice([5, 5, 10]),
    }


def _incident(spec, draw):
    step = int(spec.lines * draw.uniform(0.4, 0.8)) * spec.interval
    return draw.choice(
        [
            {"restarts": (Restart(step),)},
            {"restarts": (Restart(step, rollback=spec.interval * (spec.lines // 5)),)},
            {"restarts": (Restart(step, batch=2),)},
            {"restarts": (Restart(step, batch=0.25),), "jump": Jump(step)},
            {"jump": Jump(step)},
            {"ending": "out_of_memory"},
            {"ending": "killed"},
        ]
    )
