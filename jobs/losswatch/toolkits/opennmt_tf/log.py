"""The lines of OpenNMT-tf's logs."""

from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from losswatch.read.clock import Clock
from losswatch.read.dialect import Dialect, Reading, Signs, place
from losswatch.read.lines import COUNT, END, NUMBER, Fields, Flags, Lines, flags
from losswatch.read.rows import OPTIONS, PROGRESS, SCORES, table
from losswatch.read.rules import Phase, Rule, apply_rules
from losswatch.toolkits.opennmt_tf.dump import read_dumps

_TOOLKIT = "opennmt-tf"
_CLOCK = Clock("YYYY-MM-DD hh:mm:ss.ffffff", r": [IWEFC] ")
_place = partial(place, clock=_CLOCK, toolkit=_TOOLKIT)

_LOOKS_LIKE_V2 = r"Step = \d+ ;"
_V2 = (
    rf"Step = (?P<step>{COUNT}) ; (?:steps/s = (?P<pace>{NUMBER}))?"
    rf"(?:(?:, )?tokens/s = \d+(?: \((?:(?P<src>\d+) source)?(?:, )?(?:(?P<tgt>\d+) target)?\))?)?"
    rf"(?:(?:, )?(?:source words/s = (?P<src_words>\d+)|target words/s = (?P<tgt_words>\d+)))*[^;\n]*;? ?"
    rf"Learning rate = (?P<lr>{NUMBER}) ; Loss = (?P<loss>{NUMBER})(?: ;|{END})"
)
_LOOKS_LIKE_V1 = r"(?:tensorflow:|\.py:\d+\] )(?:loss = \S+, step = |step = \d+, loss = )"
_V1 = (
    rf"(?:step = (?P<early_step>{COUNT}), )?loss = (?P<loss>{NUMBER})(?:, step = (?P<step>{COUNT}))?"
    rf"(?: \((?P<seconds>{NUMBER}) sec\))?{END}"
)
_V1_RATES = {
    "src_tok_s": r"(?:source_words/sec|words_per_sec/features\S*)",
    "tgt_tok_s": r"(?:target_words/sec|words_per_sec/labels\S*)",
}
# The hooks that print the rates run at the same step as the one that prints the loss, just before it. Under absl,
# TensorFlow 1.14 and 1.15 print every line twice.
_V1_RATE_REACH = 8
_RESULTS = (
    rf"(?:(?:Evaluation result for step|Saving dict for global step) (?P<step>{COUNT})|Evaluation score)"
    r": (?P<results>[^\n]*)"
)
_RESULT = rf"^ ?(?P<metric>[^\s=]+) = (?P<value>{NUMBER}){END}"
_V1_SCORE = rf"(?P<metric>[\w+-]+) evaluation score: (?P<value>{NUMBER}){END}"
# TensorRT's libraries are optional.
_NO_LIBRARY = r"Could not (?:load dynamic|dlopen) library '(?:libcu|cu|nvcuda)"
_NO_GPU = r"Cannot dlopen some GPU libraries|failed call to cuInit"
_START_REACH = 60

_CHECKPOINT = rf"(?P<detail>[^\n]*?ckpt-(?P<step>{COUNT}))\s*$"
_RULES = [
    Rule("save", rf"Saved checkpoint {_CHECKPOINT}", training=True),
    Rule("save", rf"Saving checkpoints for (?P<step>{COUNT}) into (?P<detail>[^\n]+)", training=True),
    Rule("validation", rf"Running evaluation for step (?P<step>{COUNT})|Starting evaluation at"),
    Rule("corpus_pass", r"Shuffle buffer filled"),
    Rule("start", r"Using OpenNMT-tf version (?P<version>\d[\w.]*)", Phase.BANNER),
    Rule("start", r"Using parameters:", Phase.OPTIONS),
    # 1.x restores before every evaluation too, so the models take only a restore that precedes all progress.
    Rule("resume", rf"(?:Restored checkpoint|Restoring parameters from) {_CHECKPOINT}"),
    Rule("header", rf"Accumulate gradients of (?P<accumulation>{COUNT}) iterations", training=True),
    Rule(
        "loop_start", rf"Training on (?P<train_examples>{COUNT}) examples", training=True, lead=r"(?:tensorflow:|\] )"
    ),
    Rule(None, rf"Number of (?:model|trainable) parameters: (?P<parameters>{COUNT})"),
    Rule(None, r"Using MirroredStrategy with devices \((?P<device_list>[^)\n]*CPU[^)\n]*)\)", facts={"cpu": "true"}),
    Rule(None, r"Using MirroredStrategy with devices \((?P<device_list>[^)\n]*)\)"),
    Rule(None, r"Mixed precision compatibility check \(mixed_float", facts={"precision": "fp16"}),
    Rule(None, r"No GPU is detected, falling back to CPU", facts={"cpu": "true", "devices": "1"}),
    Rule(None, rf"Batch size auto tuned to (?P<batch_size>{COUNT})"),
    Rule("finished", r"Averaging \d+ checkpoints"),
    Rule("early_stopping", r"Early stopping conditions are (?:already )?met"),
    Rule(
        "nothing_to_do",
        r"(?:The training|Model) already reached (?:max_step|train_steps)|Skipping training since max_steps",
        training=True,
    ),
    Rule("divergence", r"Model diverged with loss = NaN\.\s*$"),
    Rule("header", r"Tracing and optimizing the inference graph|Total prediction time \(s\)", training=False),
]


def _read(lines: Lines, reading: Reading) -> Lines:
    v2, lines = lines.split(_LOOKS_LIKE_V2)
    special, lines = lines.split(
        rf"{_LOOKS_LIKE_V1}|words/sec: |words_per_sec/|Evaluation result for|Saving dict for|[Ee]valuation score: "
        rf"|Initialized \w+ input layer|{_NO_LIBRARY}|{_NO_GPU}"
    )
    if v2:
        _read_v2(v2, reading)
    if special:
        _read_v1(special, reading)
        _read_scores(special, reading)
        _read_vocabularies(special, reading)
        _read_lost_gpus(special, lines, reading)
    read_dumps(lines.split("Using parameters:")[0], reading)
    tables, lines = apply_rules(_RULES, lines, _TOOLKIT, _CLOCK)
    reading.tables += tables
    return lines


def _either(fields: Fields, *names: str) -> pa.Array:
    return pc.coalesce(*map(fields.floats, names))


def _read_v2(lines: Lines, reading: Reading) -> None:
    fields = reading.extract_progress(lines, _V2)
    columns = {
        "step": fields.counts("step"),
        "loss": fields.floats("loss"),
        "lr": fields.floats("lr"),
        "updates_per_second": fields.floats("pace"),
        "src_tok_s": _either(fields, "src", "src_words"),
        "tgt_tok_s": _either(fields, "tgt", "tgt_words"),
    }
    reading.tables.append(table(PROGRESS, _place(fields.lines) | columns))


def _read_v1(lines: Lines, reading: Reading) -> None:
    fields = reading.extract_progress(lines.split(_LOOKS_LIKE_V1)[0], _V1)
    if not fields.lines:
        return
    step = pc.coalesce(fields.counts("step"), fields.counts("early_step"))
    columns = {"step": step, "loss": fields.floats("loss"), "window_seconds": fields.floats("seconds")}
    for column, label in _V1_RATES.items():
        rates, _ = lines.extract(rf"{label}: (?P<rate>{NUMBER}){END}")
        columns[column] = rates.floats("rate").take(_just_above(fields.lines.index, rates.lines.index, reading))
    rows = table(PROGRESS, _place(fields.lines) | columns)
    reading.tables.append(rows.filter(flags(step.is_valid()) & ~_echoes(fields.lines, step, reading)))
    reading.unread.append(fields.lines.index[flags(step.is_null())])


def _echoes(lines: Lines, step: pa.Array, reading: Reading) -> Flags:
    """The lines that repeat the step of the line right above them."""
    adjacent = np.diff(lines.index + reading.file_of(lines.index), prepend=-9) == 1
    return adjacent & (np.diff(step.fill_null(-1).to_numpy(), prepend=-1) == 0)


def _just_above(progress: np.ndarray, rates: np.ndarray, reading: Reading) -> pa.Array:
    """For each progress line, the position in `rates` of the line printed with it."""
    position = np.searchsorted(rates, progress) - 1
    line = np.append(rates, -1)[position]
    own = (line > np.append(-1, progress[:-1])) & (reading.file_of(line) == reading.file_of(progress))
    return pa.array(position, mask=~(own & (progress - line <= _V1_RATE_REACH)))


def _read_scores(lines: Lines, reading: Reading) -> None:
    evaluations, lines = lines.extract(_RESULTS)
    items = pc.split_pattern(pc.replace_substring(evaluations.raw("results"), ",", ";"), ";")
    results, _ = Lines.among(items.flatten()).extract(_RESULT)
    owner = pc.list_parent_indices(items).to_numpy()[results.lines.index]
    columns = {
        "step": evaluations.counts("step").take(owner),
        "metric": pc.ascii_lower(results.texts("metric")),
        "value": results.floats("value"),
    }
    rows = table(SCORES, _place(lines.at(evaluations.lines.index[owner])) | columns)
    reading.tables.append(rows.filter(pc.not_equal(rows["metric"], "global_step")))
    fields, _ = lines.extract(_V1_SCORE)
    columns = {"metric": pc.ascii_lower(fields.texts("metric")), "value": fields.floats("value")}
    reading.tables.append(table(SCORES, _place(fields.lines) | columns))


def _read_vocabularies(lines: Lines, reading: Reading) -> None:
    for side, key in (("source", "src"), ("target", "tgt")):
        below = (lines.split(f"Initialized {side} input layer")[0].index + 1).clip(max=len(lines.buffer.text) - 1)
        fields, _ = lines.at(below).extract(r"- vocabulary size: (?P<size>\d+)")
        columns = {"line": fields.lines.index, "key": f"reported.{key}_vocab_size", "value": fields.texts("size")}
        reading.tables.append(table(OPTIONS, columns))


def _read_lost_gpus(lines: Lines, others: Lines, reading: Reading) -> None:
    """TensorFlow gives up on the GPUs while it is imported, so these facts belong to the start that follows."""
    lost = lines.split(_NO_GPU)[0].index
    if not len(lost):
        return
    fields, _ = lines.split(_NO_LIBRARY)[0].extract(r"library '(?P<library>[^'\n]+)")
    starts = others.split("Using OpenNMT-tf version|Using parameters:")[0].index
    start = reading.next_within(lost, starts, _START_REACH)
    causes = reading.next_within(fields.lines.index, lost, _START_REACH)
    libraries = dict(zip(causes, fields.texts("library").to_pylist(), strict=True))
    for line, place_of_facts, text in zip(
        lost, np.where(start < 0, lost, start), lines.at(lost).text.to_pylist(), strict=True
    ):
        library = libraries.get(line, "a CUDA library" if b"dlopen" in text else None)
        facts = {"cpu": "true", "missing_library": library}
        reading.add_options([(place_of_facts, f"reported.{key}", value) for key, value in facts.items() if value])


DIALECT = Dialect(
    _read,
    f"{_LOOKS_LIKE_V2}|{_LOOKS_LIKE_V1}",
    complete=r" = -?\d+\.\d{6}",
    traces=r"INFO:tensorflow|\d: I \S+\] ",
    signs=Signs(
        _TOOLKIT,
        command="onmt-main",
        trainer=r"opennmt[/\\](?:runner\.py\", line \d+, in train|training\.py\", line \d+, in (?!<module))",
        other_tools=r"opennmt[/\\]runner\.py\", line \d+, in (?:infer|export|score|evaluate|average|update)"
        r"|onmt-(?!main)\w",
        any_tool=r"onmt-main\b|opennmt[/\\]bin[/\\]main\.py",
    ),
)
