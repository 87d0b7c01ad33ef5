"""The lines that only Eole prints. OpenNMT-py's dialect reads the rest of its log."""

from losswatch.read.dialect import Dialect, Reading
from losswatch.read.lines import COUNT, NUMBER, Lines
from losswatch.read.rules import Phase, Rule, apply_rules
from losswatch.toolkits.opennmt_py.log import CLOCK, STEP_OPENING, read_steps
from losswatch.toolkits.opennmt_py.markers import FREE_TEXT

_TOOLKIT = "eole"
_STEP_WITH_AUXILIARY_LOSS = rf"{STEP_OPENING}(?:[^;\n]*;)* *aux: *{NUMBER} *;"
_RULES = [
    FREE_TEXT,
    Rule("save", rf"Saving optimizer and weights to step_(?P<step>{COUNT}), and symlink to (?P<detail>[^\n]+)"),
    Rule("start", r"Logging initialized \(log_file", Phase.BANNER),
    Rule("header", r"Training Configuration Summary", Phase.BANNER, training=True),
    Rule(None, r"World size: (?P<devices>\d+)\s*$", lead=r"INFO\] "),
    Rule(None, r"Train steps: (?P<train_steps>\d+)\s*$", lead=r"INFO\] "),
    Rule(None, r"Batch size: (?P<batch_size>\d+)\s*$", lead=r"INFO\] "),
    Rule(None, r"Accumulation count: \[?(?P<accumulation>\d+)\]?\s*$", lead=r"INFO\] "),
    Rule("accumulation", rf"Updated accumulation count to (?P<number>{COUNT}) at step (?P<step>{COUNT})"),
    # Eole logs the exception that ends it, so its `log_file` has the cause without the traceback.
    Rule("out_of_memory", r"Training failed with error: [^\n]*out of memory|OOM in tensor parallel mode"),
    Rule("error", r"Training failed with error: ", lead=r"ERROR\] "),
    Rule("interrupt", r"Training interrupted by user", lead=r"INFO\] "),
]


def _read(lines: Lines, reading: Reading) -> Lines:
    progress, lines = lines.split(_STEP_WITH_AUXILIARY_LOSS)
    if progress:
        read_steps(progress, reading, _TOOLKIT)
    tables, lines = apply_rules(_RULES, lines, _TOOLKIT, CLOCK)
    reading.tables += tables
    return lines


DIALECT = Dialect(_read, order=1)
