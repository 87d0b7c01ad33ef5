"""The lines of OpenNMT-py's logs, most of which Eole prints too."""

import ast
import re
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from losswatch.read.clock import Clock
from losswatch.read.dialect import Dialect, Reading, Signs, place
from losswatch.read.epochs import rising_steps
from losswatch.read.lines import COUNT, END, NUMBER, Fields, Lines
from losswatch.read.options import option_value
from losswatch.read.rows import MARKS, PROGRESS, SCORES, replace_columns, table
from losswatch.read.rules import apply_rules
from losswatch.toolkits.opennmt_py.markers import RULES

_TOOLKIT = "opennmt-py"
CLOCK = Clock("[YYYY-MM-DD hh:mm:ss,fff", r" [A-Z]+\] ")
_place = partial(place, clock=CLOCK, toolkit=_TOOLKIT)

# Forks add, drop and reorder fields, so each may stand anywhere before the time that ends the line.
_FIELDS = "|".join(
    [
        rf"acc: *(?P<acc>{NUMBER})",
        rf"(?:ppl|perplexity): *(?P<ppl>{NUMBER})",
        rf"xent: *(?P<xent>{NUMBER})",
        rf"lr: *(?P<lr>{NUMBER})",
        rf"sents: *(?P<sents>{COUNT})",
        rf"bsz: *(?P<a>{COUNT})/ *(?P<b>{COUNT})/ *(?P<c>{COUNT})",
        rf"(?P<src>{NUMBER}) */(?: *{NUMBER} */)? *(?P<tgt>{NUMBER}) tok/s",
        rf"(?P<src_alone>{NUMBER}) (?:src tok|source tokens)/s",
        rf"(?P<tgt_alone>{NUMBER}) (?:tgt tok|(?:target )?tokens)/s",
        r"[^;\n]*",
    ]
)
_STATISTICS = rf"(?: *(?:{_FIELDS}) *;)+? *(?P<elapsed>{NUMBER}) (?:sec|s elapsed)"
STEP_OPENING = r"Step +\d+(?:[/,] *\d+)?;"
_LOOKS_LIKE_STEP = rf"{STEP_OPENING} *[a-zA-Z]"
_STEP = rf"Step +(?P<step>{COUNT})(?:[/,] *(?P<planned>{COUNT}))?;{_STATISTICS}"
_LOOKS_LIKE_EPOCH = r"Epoch +\d+, *\d+/ *-?\d+(?: batches)?; *[a-z]"
_EPOCH = r"Epoch +(?P<epoch>\d{1,5}), *(?P<iteration>\d{1,9})/ *(?P<per_epoch>-?\d{1,9})(?: batches)?;" + _STATISTICS
_SCORE = (
    rf"(?:^|[\]\s])[Vv]alidation (?P<metric>perplexity(?: \d)?|accuracy(?: \d)?|[\w+-]+): *(?P<value>{NUMBER}){END}"
)
_SHARD_SIZE = rf"(?:^|\] )number of examples: (?P<examples>{COUNT}){END}"
_NAMESPACE = re.compile(r"Namespace\(.*\)")
# The window's clock is not started when a library user calls the trainer: the elapsed time is then a date.
_LONGEST_ELAPSED = 1e9


def _read(lines: Lines, reading: Reading) -> Lines:
    by_step, lines = lines.split(_LOOKS_LIKE_STEP)
    by_epoch, lines = lines.split(_LOOKS_LIKE_EPOCH)
    scores, lines = lines.split(r"[Vv]alidation [\w+-]+(?: \d)?: *[-\dni]")
    dumps, lines = lines.split(r"Namespace\([^\n]*batch_size=[^\n]*\boptim=")
    if by_step:
        read_steps(by_step, reading, _TOOLKIT)
    if by_epoch:
        _read_epochs(by_epoch, reading)
    if scores:
        fields, _ = scores.extract(_SCORE)
        metric = pc.replace_substring(pc.ascii_lower(fields.texts("metric")), " ", "_")
        columns = {"metric": metric, "value": fields.floats("value")}
        reading.tables.append(table(SCORES, _place(fields.lines) | columns))
    for index, text in zip(dumps.index, dumps.text.to_pylist(), strict=True):
        reading.add_options([(index, key, option_value(key, value)) for key, value in _arguments(text).items()])
    sizes, lines = lines.extract(_SHARD_SIZE)
    tables, lines = apply_rules(RULES, lines, _TOOLKIT, CLOCK)
    reading.tables += [_with_shard_sizes(rows, sizes, reading) for rows in tables] if sizes.lines else tables
    return lines


def _with_shard_sizes(rows: pa.Table, sizes: Fields, reading: Reading) -> pa.Table:
    """From 0.8 to 1.2, the number of examples in a shard is on the line below the shard's name."""
    if rows.schema != MARKS or not len(rows) or rows["kind"][0].as_py() != "shard":
        return rows
    below = rows["line"].to_numpy() + 1
    size = pc.take(sizes.counts("examples"), pc.index_in(below, pa.array(sizes.lines.index, pa.int64())))
    size = pc.if_else(reading.file_of(below) == reading.file_of(below - 1), size, None)
    return replace_columns(rows, {"number": pc.coalesce(rows["number"], size)})


def read_steps(lines: Lines, reading: Reading, toolkit: str) -> None:
    fields = reading.extract_progress(lines, _STEP)
    columns = {
        "toolkit": toolkit,
        "step": fields.counts("step"),
        "planned_steps": fields.counts("planned"),
        "window_sentences": fields.counts("sents"),
        "micro_src_tokens": fields.counts("a"),
        "micro_tgt_tokens": fields.counts("b"),
        "micro_sentences": fields.counts("c"),
    }
    reading.tables.append(table(PROGRESS, _statistics(fields) | columns))


def _read_epochs(lines: Lines, reading: Reading) -> None:
    fields = reading.extract_progress(lines, _EPOCH)
    step = rising_steps(fields, reading)
    reading.tables.append(table(PROGRESS, _statistics(fields) | {"step": step, "epoch": fields.counts("epoch")}))


def _statistics(fields: Fields) -> dict[str, object]:
    elapsed = fields.floats("elapsed")
    return _place(fields.lines) | {
        "loss": _finer_loss(fields),
        "lr": fields.floats("lr"),
        "accuracy": fields.floats("acc"),
        "src_tok_s": pc.coalesce(fields.floats("src"), fields.floats("src_alone")),
        "tgt_tok_s": pc.coalesce(fields.floats("tgt"), fields.floats("tgt_alone")),
        "elapsed_seconds": pc.if_else(pc.less(elapsed, _LONGEST_ELAPSED), elapsed, None),
    }


def _finer_loss(fields: Fields) -> pa.Array:
    """ln(ppl) or xent, whichever is rounded less. ppl is exp(min(xent, 100)), and can be printed as 0."""
    ppl, xent = fields.floats("ppl"), fields.floats("xent")
    from_ppl = pc.ln(pc.if_else(pc.less_equal(ppl, 0), None, ppl))
    ppl_error = pc.divide(_last_place(fields.raw("ppl")), ppl)
    ppl_is_finer = pc.and_(pc.less(ppl_error, _last_place(fields.raw("xent"))), pc.less(from_ppl, 99.99))
    return pc.coalesce(pc.if_else(ppl_is_finer, from_ppl, xent), xent, from_ppl)


def _last_place(numbers: pa.Array) -> pa.Array:
    decimals = pc.subtract(pc.binary_length(numbers), pc.add(pc.find_substring(numbers, "."), 1))
    return pc.power(np.float64(0.1), decimals.cast(pa.float64()))


def _arguments(line: bytes) -> dict[str, object]:
    """The literal arguments of an argparse dump. It is parsed, never evaluated."""
    match = _NAMESPACE.search(line.decode(errors="replace"))
    try:
        call = ast.parse(match[0] if match else "", mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return {}
    arguments: dict[str, object] = {}
    for keyword in getattr(call, "keywords", []):
        try:
            arguments[str(keyword.arg)] = ast.literal_eval(keyword.value)
        except (ValueError, TypeError):
            arguments[str(keyword.arg)] = ast.unparse(keyword.value)
    return arguments


# Its patterns ask for no time stamp, so it reads after the other dialects.
DIALECT = Dialect(
    _read,
    f"{_LOOKS_LIKE_STEP}|{_LOOKS_LIKE_EPOCH}",
    complete=r"\d sec;[^\n]*",
    traces=r"\d INFO\] ",
    order=2,
    signs=Signs(
        _TOOLKIT,
        command="onmt_train",
        # Up to 0.9, and in a checkout, the trainer is a train.py beside the package.
        trainer=r"onmt_train\b|onmt[/\\](?:bin[/\\]train|train_single|train_multi|[Tt]rainer)\.py"
        r"|OpenNMT-py[^/\\]*.train\.py"
        r"|[\"/\\]train\.py\", line(?s:.*)\bonmt[/\\.]|usage: train\.py(?s:.*)-(?:gpu_ranks|src_word_vec_size)"
        r"|train\.py: error: .*-(?:save_model|src_vocab|gpu_ranks|gpuid|config/--config|data/--data)",
        other_tools=r"onmt_(?:translate|preprocess|build_vocab|server|release_model|average_models)"
        r"|(?:translate|predict|preprocess|build_vocab)\.py(?:\", line \d+, in (?:<mod|main|run)|: error)",
    ),
)
