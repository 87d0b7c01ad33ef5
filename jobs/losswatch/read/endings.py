"""How Python, shells and schedulers announce the end of a process, whatever the toolkit."""

from losswatch.read.dialect import Dialect, Reading
from losswatch.read.lines import Lines
from losswatch.read.rules import Rule, apply_rules

_WORD_START = r"(?:^|[\s\]]|>:)"
# The end of a wrapper's prefix. Horovod and mpirun write `[1,0]<stderr>:`.
_LINE_START = r"(?:^|\] |Z |\| |>:|^ *\d+: )"
_EXCEPTION = r"(?:[A-Za-z_]\w*\.)*(?:[A-Z]\w*(?:Error|Exception)|Exception|StopIteration)"
_LUA = r"\b(?:luajit|lua5\.\d): "
# A shell names the signal after the process id, in the user's language.
_SHELL = r"\S+: \S+ \d+: +\d+ "

_RULES = [
    Rule("traceback", r"Traceback \(most recent call last\)"),
    Rule("interrupt", r"KeyboardInterrupt\b|\^C\s*$", lead=_WORD_START),
    # Intel's runtime takes Ctrl-C before Python does on Windows.
    Rule("interrupt", rf"forrtl: error \(\d+\): program aborting due to|{_LUA}[^\n]*interrupted!"),
    Rule("out_of_memory", rf"{_LUA}[^\n]*(?:out of|not enough) memory"),
    Rule("error", _LUA),
    Rule(
        "out_of_memory",
        r"(?:(?:slurmstepd\S*|srun):|\d\]) error: [^\n]*(?:oom[-_]kill|Out Of Memory|memory limit)|TERM_MEMLIMIT",
    ),
    Rule("out_of_memory", r"PBS: job killed: v?mem|OOMKilled"),
    Rule(
        "time_limit",
        r"(?:slurmstepd: error: )?\*\*\* (?:JOB|STEP) [^\n]*DUE TO TIME LIMIT|PBS: job killed: walltime|TERM_RUNLIMIT",
    ),
    Rule("signal", r"(?:slurmstepd: error: )?\*\*\* (?:JOB|STEP) [^\n]*CANCELLED AT"),
    Rule("signal", rf"{_SHELL}(?:Terminated|Killed|Hangup)\b|(?:Terminated|Killed)\s*$", lead=_LINE_START),
    Rule("error", rf"{_SHELL}[^\n]*(?:core dumped|Aborted|Segmentation fault|Bus error)"),
    Rule(
        "error",
        r"(?:Segmentation fault|Aborted|Bus error|Illegal instruction|Floating point exception)"
        r"(?: \(core dumped\))?\s*$",
        lead=_LINE_START,
    ),
    # An exception ends an attempt only after a traceback: warnings quote them too.
    Rule("exception", rf"{_EXCEPTION}(?::|\s*$)|MemoryError\b", lead=_WORD_START),
]


def _read(lines: Lines, reading: Reading) -> Lines:
    tables, lines = apply_rules(_RULES, lines, None, None)
    reading.tables += tables
    return lines


ENDINGS = Dialect(_read)
