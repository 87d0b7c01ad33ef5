"""Marian, 0.9 to 1.12."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from losswatch.formats.clock import Clock
from losswatch.formats.dialect import Dialect, Reading
from losswatch.formats.lines import COUNT, END, GROUPED, NUMBER, Fields, Lines
from losswatch.formats.marian_dump import read_dump
from losswatch.formats.rows import MARKS, OPTIONS, PROGRESS, SCORES, table
from losswatch.formats.rules import Phase, Rule, apply_rules

_TOOLKIT = "marian"
# Under MPI a rank or node follows the time.
_CLOCK = Clock("[YYYY-MM-DD hh:mm:ss", r"(?: [^\]\n]{1,40})?\] ")
_STAMPED = r"(?:^|:\d\d(?: [^\]\n]{1,40})?\] )"

_LOOKS_LIKE_PROGRESS = r"Ep\. [^:]*: Up\. [^:]*: Sen\."
_PROGRESS = (
    rf"Ep\. (?P<epoch>\d+(?:\.\d+)?) : Up\. (?P<step>{COUNT}) : Sen\. (?P<sentences>{GROUPED})"
    rf" : Cost (?P<cost>{NUMBER})"
    rf"(?: \* (?P<labels>{GROUPED})(?:\.\d+)?(?: @ {GROUPED})? after (?P<total>{GROUPED}))?"
    rf"(?: : Time (?P<time>{NUMBER})s : (?P<rate>{NUMBER}) words/s)?"
    rf"(?: : gNorm (?P<norm>{NUMBER}))?(?: : L\.r\. (?P<lr>{NUMBER}))?"
    # Forks append fields of their own.
    rf"(?: : (?:[^TgL\s]|[TgL][^iN.\s])[^\n]*| :)?{END}"
)
_SCORE = (
    rf"\[valid\] (?P<epoch>Ep\. [\d.]+ : Up\. )?(?P<step>{COUNT}) : (?P<metric>[^\s:]+) : (?P<value>{NUMBER})"
    rf"(?: : (?:(?P<best>new best)|stalled (?P<stalled>{COUNT}))?|{END})"
)

_RULES = [
    # Translations are arbitrary text, and the other ranks repeat what rank 0 says.
    Rule(None, r"Best translation \d+ ?:"),
    Rule(None, r"mpi:\d+\] (?:[^E]|E[^r])", digits=r"mpi:[1-9]"),
    Rule("save", r"Saving model (?:weights and runtime parameters )?to (?P<detail>\S+)"),
    Rule("epoch", rf"Seen (?P<number>{GROUPED}) samples"),
    Rule("validation", r"Translating validation set"),
    Rule("start", r"\[marian\] Marian v(?P<version>\d+(?:\.\d+)+)", Phase.BANNER),
    Rule("header", r"\[marian\] Running on (?P<detail>(?P<host>\S+) as process \d+)", Phase.BANNER),
    Rule("header", r"\[marian\] \S*marian-(?:decoder|scorer|server|conv|vocab)\b", training=False),
    Rule("header", r"(?:Loaded model has been created|Model is being created) with Marian", Phase.OPTIONS),
    Rule("loop_start", r"Training started\s*$", Phase.LOOP, training=True, lead=r"\] "),
    Rule("resume", rf"Restoring the corpus state to epoch [\d.]+, batch (?P<step>{COUNT})"),
    Rule("resume", r"Model reloaded from|restored from training checkpoint|Loading Adam parameters from"),
    Rule("optimizer_reset", r"No checkpoint found, parameters reloaded|Resetting optimizer statistics"),
    Rule("pretrained", r"Initializ\w+ model weights with (?:the )?pre-trained model (?P<detail>\S*)"),
    Rule("lr_decay", r"Decaying learning rate to \S+ (?:in epoch|after)|Restarting learning rate warmup"),
    Rule("stage", r'\[Trainer\] \[INFO\] Starting stage:? "?(?P<detail>[^"\n]*)'),
    Rule("corpus_pass", rf"\[Trainer\] \[INFO\] Reading (?P<detail>\S+) for epoch (?P<number>{COUNT})"),
    Rule("overflow", r"Seen NaN in gradient|Seen NaN/Inf after|NaN/Inf percentage"),
    # The process goes back to its last checkpoint, which the models treat as a new attempt.
    Rule("fallback", r"Training diverged, but", Phase.BUILD, training=True),
    Rule("divergence", r"Training diverged and|Detected training divergence"),
    Rule("finished", r"Training fini?shed\s*$", lead=r"\] "),
    Rule("signal", r"Training interrupted \(via signal\)"),
    Rule("out_of_memory", r"Error: [^\n]*(?:out of memory|bad_alloc)", lead=_STAMPED),
    Rule("error", r"Error: ", lead=r":\d\d(?: [^\]\n]{1,40})?\] "),
    Rule(None, r"Using (?:synchronous (?:training|SGD))", facts={"sync_mode": "synchronous"}),
    Rule(None, r"Using asynchronous training", facts={"sync_mode": "asynchronous"}),
    Rule(None, r"Using single-device training", facts={"sync_mode": "single_device"}),
    Rule(None, r"\[training\] Using (?P<devices>\d+) GPUs"),
    Rule(None, r"\[training\] Using (?P<devices>\d+) CPUs", facts={"cpu": "true"}),
    Rule(None, r"Batches are processed as (?P<processes>\d+) process\(es\) x (?P<devices>\d+) "),
    Rule(None, r"Typical MB size is (?P<typical_batch>\d+) target words"),
    Rule(None, r"Setting vocabulary size for input \d to (?P<src_vocab_size>\d+)\s", digits="input 0"),
    Rule(None, r"Setting vocabulary size for input \d to (?P<tgt_vocab_size>\d+)\s", digits="input 1"),
]


def _read(lines: Lines, reading: Reading) -> Lines:
    progress, lines = lines.split(_LOOKS_LIKE_PROGRESS)
    dump, lines = lines.split(r"\[config\] ")
    validation, lines = lines.split(r"\[valid\] ")
    if progress:
        _read_progress(progress, reading)
    if validation:
        _read_scores(validation, reading)
    if dump:
        reading.tables += read_dump(dump, reading.file_of(dump.index), _CLOCK)
        reading.tables += apply_rules(_RULES, dump.split(" with Marian v")[0], _TOOLKIT, _CLOCK)[0]
    tables, lines = apply_rules(_RULES, lines, _TOOLKIT, _CLOCK)
    reading.tables += tables
    return lines


def _read_progress(lines: Lines, reading: Reading) -> None:
    fields, unread = lines.extract(_PROGRESS)
    reading.unread.append(unread.index)
    columns = {
        "line": fields.lines.index,
        "logged_at": _CLOCK.read(fields.lines),
        "toolkit": _TOOLKIT,
        "step": fields.counts("step"),
        "epoch": fields.floats("epoch"),
        "loss": fields.floats("cost"),
        "lr": fields.floats("lr"),
        "tgt_tok_s": fields.floats("rate"),
        "grad_norm": fields.floats("norm"),
        "window_seconds": fields.floats("time"),
        "epoch_sentences": fields.counts("sentences", grouped=True),
        "window_tokens": fields.counts("labels", grouped=True),
        "total_tokens": fields.counts("total", grouped=True),
    }
    reading.tables.append(table(PROGRESS, columns))


def _read_scores(lines: Lines, reading: Reading) -> None:
    fields, _ = lines.extract(_SCORE)
    columns = {
        "line": fields.lines.index,
        "logged_at": _CLOCK.read(fields.lines),
        "toolkit": _TOOLKIT,
        "step": fields.counts("step"),
        "metric": pc.ascii_lower(fields.texts("metric")),
        "value": fields.floats("value"),
        "stalled": pc.if_else(fields.lengths("best") > 0, pa.scalar(0, pa.int64()), fields.counts("stalled")),
    }
    reading.tables.append(table(SCORES, columns))
    reading.tables.append(_rewinds(fields, reading))
    # Up to 1.4, scores have no `Ep.` and words/s counts source tokens.
    old = fields.lines.index[fields.lengths("epoch") == 0]
    reading.tables.append(table(OPTIONS, {"line": old, "key": "reported.rate_counts", "value": "source"}))


def _rewinds(scores: Fields, reading: Reading) -> pa.Table:
    """A --valid-log has no start-up messages: only a step back from one line to the next shows a new process."""
    index, step = scores.lines.index, scores.counts("step").to_numpy()
    back = (np.diff(step) < 0) & (np.diff(index) == 1) & (np.diff(reading.file_of(index)) == 0)
    return table(MARKS, {"line": index[1:][back], "kind": "rewind", "phase": Phase.BANNER})


MARIAN = Dialect(
    _read, _LOOKS_LIKE_PROGRESS, complete=r"L\.r\. \S+e[-+]\d\d|^Ep\.[^\n]*Cost -?\d+\.\d{8}|gNorm \d+\.\d{4}"
)
