"""The lines that only Eole prints. OpenNMT-py's dialect reads the rest of its log."""

import pyarrow.compute as pc

from losswatch.read.dialect import Dialect, Reading, Signs
from losswatch.read.lines import COUNT, NUMBER, Lines, flags
from losswatch.read.rules import Phase, Rule, apply_rules
from losswatch.toolkits.opennmt_py.log import CLOCK, STEP_OPENING, read_steps
from losswatch.toolkits.opennmt_py.markers import FREE_TEXT

_TOOLKIT = "eole"
_STEP_WITH_AUXILIARY_LOSS = rf"{STEP_OPENING}(?:[^;\n]*;)* *aux: *{NUMBER} *;"
_SUMMARY_REACH = 20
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
    lines = _without_defaults(lines, reading)
    tables, lines = apply_rules(_RULES, lines, _TOOLKIT, CLOCK)
    reading.tables += tables
    return lines


def _without_defaults(lines: Lines, reading: Reading) -> Lines:
    """A resume inherits the options that its config leaves out, but first prints a summary with their defaults."""
    suspects = lines.matches(r"INFO\] (?:Batch size: \d\d|Accumulation count: \[\d\]|Train steps: \d{6})\s*$")
    if not suspects.any():
        return lines
    own = lines.where(suspects)
    resumes = reading.next_within(own.index, lines.split("Loading metadata from")[0].index, _SUMMARY_REACH) >= 0
    suspects[suspects] = resumes & flags(pc.match_substring_regex(own.text, r": (?:64|\[1\]|100000)\s*$"))
    return lines.where(~suspects)


DIALECT = Dialect(
    _read,
    order=1,
    signs=Signs(
        _TOOLKIT,
        command="eole(?: train)?",
        trainer=r"eole[/\\](?:bin[/\\]run[/\\]train|train_single|trainer)\.py\", line \d+, in (?!<module)|eole train\b"
        r"|errors? for TrainConfig|ERROR\] Training failed with error",
        other_tools=r"eole[/\\]bin[/\\](?:run[/\\](?:predict|build_vocab|serve)|(?:convert|model|tools)[/\\]\w+)\.py"
        r"\", line \d+, in (?!<module)|eole (?:predict|build_vocab|serve|convert|model|tools)\b"
        r"|for (?:Predict|BuildVocab)Config",
        any_tool=r"bin/eole\"|\beole: (?:error|command not|not found)",
    ),
)
