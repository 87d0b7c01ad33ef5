"""The lines of Lua OpenNMT's logs."""

from functools import partial

import pyarrow.compute as pc

from losswatch.read.clock import Clock
from losswatch.read.dialect import Dialect, Reading, Signs, place
from losswatch.read.epochs import rising_steps
from losswatch.read.lines import END, NUMBER, Lines
from losswatch.read.rows import PROGRESS, SCORES, table
from losswatch.read.rules import Phase, Rule, apply_rules
from losswatch.toolkits.opennmt_py.markers import RULES

_TOOLKIT = "opennmt-lua"
_CLOCK = Clock("[MM/DD/YY hh:mm:ss", r" [A-Z]+\] ")
_place = partial(place, clock=_CLOCK, toolkit=_TOOLKIT)

_LOOKS_LIKE_PROGRESS = r"Epoch \d+ ; Iteration \d"
_PROGRESS = (
    r"Epoch (?P<epoch>\d{1,5}) ; Iteration (?P<iteration>\d{1,9})/(?P<per_epoch>\d{1,9}) ; "
    rf"(?:(?:Optim \w+ LR|Learning rate) (?P<lr>{NUMBER})|[^;\n]*) ; "
    rf"Source tokens/s (?P<src>{NUMBER}) ; Perplexity (?P<ppl>{NUMBER})(?: ;|{END})"
)
_SCORE = rf"Validation (?P<metric>[\w-]+)(?: score)?: (?P<value>{NUMBER}){END}"
_RULES = [
    Rule("resume", r"Loading checkpoint '(?P<detail>[^'\n]*)'", Phase.OPTIONS),
    Rule("loop_start", r"Start training from epoch \d+ (?:to (?P<last_epoch>\d+)|and)", Phase.LOOP, training=True),
    Rule(None, r"- maximum size: (?P<batch_size>\d+)", facts={"batch_type": "sents"}),
    Rule("early_stopping", r"Stopping training due to a too small learning rate"),
    *RULES,
]


def _read(lines: Lines, reading: Reading) -> Lines:
    own, lines = lines.split(f"{_CLOCK.pattern}|{_LOOKS_LIKE_PROGRESS}")
    if not own:
        return lines
    progress, own = own.split(_LOOKS_LIKE_PROGRESS)
    fields = reading.extract_progress(progress, _PROGRESS)
    columns = _place(fields.lines) | {
        "step": rising_steps(fields, reading),
        "epoch": fields.counts("epoch"),
        "loss": pc.ln(fields.floats("ppl")),
        "lr": fields.floats("lr"),
        "src_tok_s": fields.floats("src"),
    }
    reading.tables.append(table(PROGRESS, columns))
    fields, own = own.extract(_SCORE)
    columns = _place(fields.lines) | {
        "metric": pc.ascii_lower(fields.texts("metric")),
        "value": fields.floats("value"),
    }
    reading.tables.append(table(SCORES, columns))
    reading.tables += apply_rules(_RULES, own, _TOOLKIT, _CLOCK)[0]
    return lines


DIALECT = Dialect(
    _read,
    _LOOKS_LIKE_PROGRESS,
    complete=r"; Perplexity \d+\.\d\d",
    signs=Signs(
        _TOOLKIT,
        command=r"train\.lua",
        trainer=r"onmt/train/|onmt[/.](?s:.*)\btrain\.lua:\d|train\.lua:\d(?s:.*)onmt[/.]",
        other_tools=r"\b(?:translate|preprocess|tokenize|tag)\.lua:\d",
    ),
)
