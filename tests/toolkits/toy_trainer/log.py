from losswatch.read.clock import Clock
from losswatch.read.dialect import Dialect, place
from losswatch.read.lines import COUNT, END, NUMBER
from losswatch.read.rows import PROGRESS, SCORES, table
from losswatch.read.rules import Phase, Rule, apply_rules

TOOLKIT = "toy-trainer"
CLOCK = Clock("YYYY/MM/DD hh:mm:ss", " toy> ")
LOOKS_LIKE_PROGRESS = r"toy> tick \d"
PROGRESS_LINE = rf"tick (?P<step>{COUNT}) of (?P<planned>{COUNT}) ouch (?P<loss>{NUMBER}) pace (?P<rate>{NUMBER}){END}"
SCORE_LINE = rf"toy> exam at (?P<step>{COUNT}): (?P<metric>\w+) (?P<value>{NUMBER}){END}"
RULES = [
    Rule("start", r"toy> wound up", Phase.BANNER, training=True),
    Rule("save", r"toy> shelved as (?P<detail>\S+)"),
    Rule("out_of_memory", r"toy> no room left"),
    Rule("finished", r"toy> all done"),
]


def read(lines, reading):
    progress, lines = lines.split(LOOKS_LIKE_PROGRESS)
    fields = reading.extract_progress(progress, PROGRESS_LINE)
    columns = {
        "step": fields.counts("step"),
        "planned_steps": fields.counts("planned"),
        "loss": fields.floats("loss"),
        "tgt_tok_s": fields.floats("rate"),
    }
    reading.tables.append(table(PROGRESS, place(fields.lines, CLOCK, TOOLKIT) | columns))
    fields, lines = lines.extract(SCORE_LINE)
    columns = {"step": fields.counts("step"), "metric": fields.texts("metric"), "value": fields.floats("value")}
    reading.tables.append(table(SCORES, place(fields.lines, CLOCK, TOOLKIT) | columns))
    tables, lines = apply_rules(RULES, lines, TOOLKIT, CLOCK)
    reading.tables += tables
    return lines


DIALECT = Dialect(read, LOOKS_LIKE_PROGRESS, traces=" toy> ")
