"""The lines of Marian's logs."""

from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from losswatch.read.clock import Clock
from losswatch.read.dialect import Dialect, Reading, Signs, place
from losswatch.read.lines import COUNT, END, GROUPED, NUMBER, Fields, Lines
from losswatch.read.rows import MARKS, OPTIONS, PROGRESS, SCORES, table
from losswatch.read.rules import Phase, Rule, apply_rules
from losswatch.toolkits.marian.dump import read_dump

_TOOLKIT = "marian"
# Under MPI a padded rank follows the time: bare in 1.7, with a thread up to 1.10, and then after `mpi:`.
_AFTER_TIME = r"(?: (?:mpi:)? *\d+(?::\d+)?)?\] "
# A stamp that another follows is a wrapper's.
_CLOCK = Clock("[YYYY-MM-DD hh:mm:ss", rf"{_AFTER_TIME}(?:[^\[]|\[\D)")
_place = partial(place, clock=_CLOCK, toolkit=_TOOLKIT)
_STAMP = rf":\d\d{_AFTER_TIME}"
# Microsoft's C++ library prints -nan(ind).
_NAN_KIND = r"(?:\(\w+\))?"

_LOOKS_LIKE_PROGRESS = r"Ep\. [^:]*: Up\. [^:]*: Sen\."
_PROGRESS = (
    rf"Ep\. (?P<epoch>\d+(?:\.\d+)?) : Up\. (?P<step>{COUNT}) : Sen\. (?P<sentences>{GROUPED})"
    rf" : Cost (?P<cost>{NUMBER}){_NAN_KIND}"
    rf"(?: \* (?P<labels>{GROUPED})(?:\.\d+)?(?: @ {GROUPED})?(?: after (?P<total>{GROUPED}))?)?"
    rf"(?: : Time (?P<time>{NUMBER})s : (?P<rate>{NUMBER}) words/s)?"
    rf"(?: : gNorm (?P<norm>{NUMBER}){_NAN_KIND})?(?: : L\.r\. (?P<lr>{NUMBER}))?"
    # Forks append fields of their own.
    rf"(?: : (?:[^TgL\s]|[TgL][^iN.\s])[^\n]*| :)?{END}"
)
_SCORE = (
    rf"\[valid\] (?P<epoch>Ep\. [\d.]+ : Up\. )?(?P<step>{COUNT}) : (?P<metric>[^\s:]+) : (?P<value>{NUMBER})"
    rf"{_NAN_KIND}(?: : (?:(?P<best>new best)|stalled (?P<stalled>\d{{1,9}}))?|{END})"
)
_SIZE = rf"(?:Typical MB size is|Setting vocabulary size for input (?P<input>\d{{1,3}}) to) (?P<size>{GROUPED})\s"
_CORPUS_LINES = rf"\[data\] Done (?:shuffling|reading) (?P<lines>{GROUPED}) sentences"

_RULES = [
    # Translations are arbitrary text, and the other ranks repeat what rank 0 says.
    Rule(None, r"Best translation \d+ ?:"),
    Rule(None, r":\d\d (?:mpi: *\d+| *\d+:\d+)\] (?:[^E]|E[^r])", digits=r"mpi: *[1-9]|:\d\d +[1-9]\d*:\d+\]"),
    Rule("save", r"Saving model (?:weights and runtime parameters )?to (?P<detail>\S+)"),
    Rule("epoch", rf"Seen (?P<number>{GROUPED}) samples"),
    Rule("validation", r"Translating validation set"),
    Rule("start", r"\[marian\] Marian v(?P<version>\d+(?:\.\d+)+)", Phase.BANNER),
    Rule("header", r"\[marian\] Running on (?P<detail>(?P<host>\S+) as process \d+)", Phase.BANNER),
    Rule("header", r"\[marian\] \S*marian-(?:decoder|scorer|server|conv|vocab)\b", training=False),
    Rule("header", r"\[marian\] \S*marian(?:\.exe)? (?:decode|score|embed|evaluate|convert|vocab)\b", training=False),
    Rule("header", r"(?:Loaded model has been created|Model is being created) with Marian", Phase.OPTIONS),
    Rule("header", r"\[batching\] Collecting statistics|\[data\] Shuffling (?:data|files)\s*$", training=True),
    # Any script may print these words after a time, so they alone prove no training.
    Rule("loop_start", r"Training started\s*$", Phase.LOOP, lead=_STAMP),
    Rule("resume", rf"Restoring the corpus state to epoch [\d.]+, batch (?P<step>{COUNT})"),
    Rule("resume", r"Model reloaded from|restored from training checkpoint|Loading Adam parameters from"),
    Rule("optimizer_reset", r"parameters reloaded from last inference model|Resetting optimizer statistics"),
    Rule("optimizer_reset", r"--no-optimizer-reload is specified"),
    Rule("pretrained", r"Initializ\w+ model weights with (?:the )?pre-trained model (?P<detail>\S*)"),
    Rule("lr_decay", r"Decaying learning rate to \S+ (?:in epoch|after)|Restarting learning rate warmup"),
    Rule("stage", r'\[Trainer\] \[INFO\] Starting stage:? "?(?P<detail>[^"\n]*)'),
    Rule("corpus_pass", rf"\[Trainer\] \[INFO\] Reading (?P<detail>\S+) for epoch (?P<number>{COUNT})"),
    Rule("overflow", r"Seen NaN in gradient|Seen NaN/Inf after|NaN/Inf percentage"),
    # The process goes back to its last checkpoint, which the models treat as a new attempt.
    Rule("fallback", r"Training diverged, but", Phase.BUILD, training=True),
    Rule("divergence", r"Training diverged(?: and|, rethrowing)|Detected training divergence"),
    Rule("finished", r"Training fini?shed\s*$", lead=_STAMP),
    Rule("signal", r"Training interrupted \((?:via signal|SIGTERM)\)"),
    # Up to 1.5 an abort's message has no `Error:`, and the parser of the command line prints no time.
    Rule("sequel", r"(?:Error: )?Aborted from \S", lead=rf"(?:^(?:> | *\d+ )?|Z\] |{_STAMP})"),
    Rule("sequel", r"Run with (?:-h or )?--help for more information", lead="^"),
    Rule("out_of_memory", r"Error: [^\n]*(?:out of memory|bad_alloc)", lead=rf"(?:^|{_STAMP})"),
    Rule("error", r"Error: ", lead=_STAMP),
    # Those versions write only the message to the log file, so their usual aborts are known by their words.
    Rule(
        "error",
        r"Requested shape [^\n]*does not match|[Nn]ot all input files have|No batches to fetch|GPUassert"
        r"|Graph was reloaded and"
        r"|(?:Vocabulary file|File) \S+ (?:is expected to contain|does not exist|is empty)|There should be as many",
        lead=_STAMP,
    ),
    Rule(None, r"Using (?:multi-node )?synchronous (?:training|SGD)", facts={"sync_mode": "synchronous"}),
    Rule(None, r"Using (?:multi-node )?asynchronous training", facts={"sync_mode": "asynchronous"}),
    Rule(None, r"Using single-device training", facts={"sync_mode": "single_device"}),
    # Under MPI this count covers all processes, and `devices` is that of one.
    Rule(None, r"\[training\] Using \d+ [CG]PUs, distributed over (?P<processes>\d+) MPI"),
    Rule(None, r"\[training\] Using (?P<devices>\d+) GPUs"),
    Rule(None, r"\[training\] Using (?P<devices>\d+) CPUs", facts={"cpu": "true"}),
    Rule(None, r"Batches are processed as (?P<processes>\d+) process\(es\) x (?P<devices>\d+) "),
]


def _read(lines: Lines, reading: Reading) -> Lines:
    progress, lines = lines.split(_LOOKS_LIKE_PROGRESS)
    dump, lines = lines.split(r"\[config\] ")
    validation, lines = lines.split(r"\[valid\] ")
    sizes, lines = lines.split("Typical MB size is|Setting vocabulary size for")
    corpora, lines = lines.split(_CORPUS_LINES)
    if corpora:
        fields, _ = corpora.extract(_CORPUS_LINES)
        counts = {"key": "reported.corpus_lines", "value": fields.counts("lines", grouped=True)}
        reading.tables.append(table(OPTIONS, {"line": fields.lines.index} | counts))
    if sizes:
        _read_sizes(sizes, reading)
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
    fields = reading.extract_progress(lines, _PROGRESS)
    columns = _place(fields.lines) | {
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
    columns = _place(fields.lines) | {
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


def _read_sizes(lines: Lines, reading: Reading) -> None:
    """The fitted batch and the vocabularies. The last of a model's inputs is its target."""
    fields, _ = lines.extract(_SIZE)
    index, stream = fields.lines.index, fields.counts("input").fill_null(-1).to_numpy()
    is_last = (np.diff(stream, append=-1) <= 0) | (np.diff(reading.file_of(index), append=-1) != 0)
    names = np.select([stream < 0, stream == 0], ["typical_batch", "src_vocab_size"], "tgt_vocab_size")
    columns = {"line": index, "key": np.char.add("reported.", names), "value": fields.counts("size", grouped=True)}
    reading.tables.append(table(OPTIONS, columns).filter((stream <= 0) | is_last))


def _rewinds(scores: Fields, reading: Reading) -> pa.Table:
    """A --valid-log has no start-up messages: only a step back from one line to the next shows a new process."""
    index, step = scores.lines.index, scores.counts("step").to_numpy()
    back = (np.diff(step) < 0) & (np.diff(index) == 1) & (np.diff(reading.file_of(index)) == 0)
    return table(MARKS, {"line": index[1:][back], "kind": "rewind", "phase": Phase.BANNER})


DIALECT = Dialect(
    _read,
    _LOOKS_LIKE_PROGRESS,
    complete=r"L\.r\. \S+e[-+]\d\d|^Ep\.[^\n]*Cost -?\d+\.\d{8}|gNorm \d+\.\d{4}|\] Error: [^\n]*\d\.?",
    traces=r"\d\] \[(?:marian|config|valid)\] ",
    signs=Signs(
        _TOOLKIT,
        command=r"marian(?:_train|\.exe)?",
        trainer=r"marian::Train<|mainTrainer|GraphGroup|validateOptions(?:Training|ParallelData)|src/training/"
        r"|(?m:(?:^|sh: |\d: |(?:dumped\)|Aborted|Killed) +)"
        r"(?:\S*/)?marian(?:: (?:error|command|not|No|Perm|symbol|/)| +-))",
        other_tools=r"marian::(?:Translate|Rescore|Embed)|validateOptions(?:Translation|Scoring)|src/(?:transl|rescor)"
        r"|marian[-_](?:decoder|scorer|server|conv|vocab)",
        any_tool=r"Aborted from \S.* in \S.*:|(?:Error: |not expected).*\n+Run with .*--help|marian\S*/src/",
    ),
)
