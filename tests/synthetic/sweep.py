"""Writes the sweep of examples/: python -m tests.synthetic.sweep FOLDER [--now].

A run is `running` only while the clock in its log is recent, so no file that is checked in can stay so. With --now the
sweep is written as of this moment, and its last run is still going.
"""

import sys
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

from tests.synthetic.logs import generate
from tests.synthetic.training import Restart, Spec, Traits

CHECKED_IN_AT = datetime(2026, 12, 18, 9)
_PLANNED = 48_000
# The peak learning rate, the try, the loss that the run tends to, and what else happens.
_RUNS = [
    (0.0003, 1, 1.52, {}),
    (0.0003, 2, 1.49, {}),
    (0.0007, 1, 1.26, {}),
    (0.0007, 2, 1.29, {"restarts": (Restart(29_000, rollback=5000, ending="out_of_memory"),)}),
    (0.0015, 1, 1.39, {}),
    (0.0015, 2, 1.36, {}),
    (0.001, 1, 1.2, {"lines": 27, "ending": "killed"}),
]


def write_sweep(folder, now):
    """One run ends every three hours, and the last has just printed a line."""
    for place, (rate, repeat, floor, events) in enumerate(_RUNS, 1):
        traits = Traits(floor, length=26, speed=60_000, corpus=12_000_000)
        spec = Spec("marian", 100 + place, 48, 1000, 3, start=now, planned=_PLANNED, rate=rate, traits=traits)
        spec = replace(spec, **events)
        length = generate(spec).steps["logged_at"][-1].item() - now
        start = now - length - timedelta(hours=3 * (len(_RUNS) - place))
        log = Path(folder, f"rate-{rate}-try-{repeat}", "train.log")
        log.parent.mkdir(parents=True, exist_ok=True)
        log.write_text(generate(replace(spec, start=start)).text)


if __name__ == "__main__":
    write_sweep(sys.argv[1], datetime.now() if "--now" in sys.argv else CHECKED_IN_AT)
