"""The Trainer's console output. console.py reads the files in which it shows."""

import numpy as np

from losswatch.read.dialect import Dialect, Reading, Signs
from losswatch.read.lines import Buffer, Integers, Lines
from losswatch.read.rules import Rule, apply_rules
from losswatch.toolkits.huggingface.console import Console
from losswatch.toolkits.huggingface.history import TOOLKIT, History

_PROGRESS = r"\{'loss': [^\n]*'learning_rate': [^\n]*'epoch': "
_ENTRY = rf"{_PROGRESS}|\{{'(?:eval_[^\n]*runtime|train_runtime)': "
_TRACES = (
    r"\*\*\* Running training \*\*\*|Training/evaluation parameters |\[INFO\|trainer\.py:\d|transformers.trainer\.py"
)
_LONE_BAR = r"  \r\r *\d+%\|"
# A bar has no line break, so the shell's last word follows it on its line.
_AFTER_BAR = r"(?:it/s|s/it)\] *"
_RULES = [Rule("signal", r"(?:\S+: \S+ \d+: +\d+ )?(?:Terminated|Killed)\b", lead=_AFTER_BAR)]


def _read(lines: Lines, reading: Reading) -> Lines:
    shown, _ = lines.split(f"{_ENTRY}|{_TRACES}|{_LONE_BAR}")
    known = {file for file, memory in enumerate(reading.memories) if TOOLKIT in memory}
    if not shown and not known:
        return lines
    own = known | _files(shown.split(f"{_ENTRY}|{_TRACES}")[0].index, reading)
    # A bar alone may be any program's. It counts only if it turns out to be the stderr of a run.
    others = {file for rows in reading.tables for file in _files(rows["line"].to_numpy(), reading)}
    for files, toolkit in ((own, TOOLKIT), (_files(shown.index, reading) - own - others, None)):
        history = History(toolkit=toolkit)
        for file in sorted(files):
            console = reading.memories[file].setdefault(TOOLKIT, Console()) if toolkit else Console()
            _read_file(console, lines.buffer, np.append(reading.file_starts, -1)[file : file + 2], history)
        reading.tables += history.rows().values()
    is_own = np.isin(reading.file_of(lines.index), list(own | _files(shown.index, reading) - others))
    reading.tables += apply_rules(_RULES, lines.where(is_own), None, None)[0]
    return lines.where(~(is_own & lines.matches(_ENTRY)))


def _files(index: Integers, reading: Reading) -> set[int]:
    return set(np.unique(reading.file_of(index)).tolist())


def _read_file(console: Console, buffer: Buffer, bounds: Integers, history: History) -> None:
    start, end = buffer.offsets[bounds]

    def line_of(offset: int) -> int:
        return int(buffer.offsets.searchsorted(start + np.int32(offset), "right")) - 1

    console.read(buffer.bytes[start:end].tobytes(), line_of, history)


# It reads last, to see which files are other trainers'.
DIALECT = Dialect(
    _read,
    _PROGRESS,
    traces=_TRACES,
    order=9,
    signs=Signs(
        TOOLKIT,
        command=r"run_translation\.py",
        trainer=r"transformers[/\\](?:trainer(?:_seq2seq)?\.py\", line \d+, in (?:train|__init__|_inner_training\w+)\b"
        r"|training_args\.py\", line \d+, in __post_init__)"
        r"|TrainingArguments\.__init__\(\) got an unexpected",
    ),
)
