"""Seeded, realistic training logs of every toolkit, with the true values behind them.

run = generate(Spec("marian", restarts=(Restart(5000, batch=0.25),), jump=Jump(5000, 1.3)))
run.text, run.steps["loss"], run.validations
"""

from tests.synthetic.archive import grow_log, lines_for, write_archive, write_log
from tests.synthetic.logs import TOOLKITS, Run, generate
from tests.synthetic.training import Jump, Restart, Spec

__all__ = [
    "TOOLKITS",
    "Jump",
    "Restart",
    "Run",
    "Spec",
    "generate",
    "grow_log",
    "lines_for",
    "write_archive",
    "write_log",
]
