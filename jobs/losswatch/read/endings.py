"""How Python, shells and schedulers announce the end of a process, whatever the toolkit."""

from losswatch.read.dialect import Dialect, Reading, Signs, dialects
from losswatch.read.lines import Lines
from losswatch.read.rules import Rule, apply_rules

_WORD_START = r"(?:^|[\s\]`*]|>:)"
# The end of a wrapper's prefix. Horovod and mpirun write `[1,0]<stderr>:`.
_LINE_START = r"(?:^|\] |Z |\| |>:|^ *\d+: )"
_EXCEPTION = r"(?:[A-Za-z_]\w*\.)*(?:[A-Z]\w*(?:Error|Exception)|Exception|StopIteration)"
_LUA = r"(?:\b(?:luajit|lua5\.\d)|\bbin/lua): "
# A shell names the signal after the process id, in the user's language.
_SHELL = r"\S+: \S+ \d+: +\d+ "
_COMMANDS = [dialect.signs.command for dialect in dialects() if dialect.signs and dialect.signs.command]
_TRAINER = r"(?:\S*/)?(?:" + "|".join(_COMMANDS) + ")"

_RULES = [
    Rule("traceback", r"Traceback \(most recent call last\)"),
    Rule("interrupt", r"KeyboardInterrupt\b|\^C\s*$", lead=_WORD_START),
    # Intel's runtime takes Ctrl-C before Python does on Windows.
    Rule("interrupt", rf"forrtl: error \(\d+\): program aborting due to|{_LUA}[^\n]*interrupted!"),
    Rule("out_of_memory", rf"{_LUA}[^\n]*(?:out of|not enough) memory"),
    Rule("error", _LUA),
    Rule(
        "error",
        rf"{_TRAINER}: (?:(?:command )?not found|No such file|Permission denied|cannot exec)",
        lead=r"(?:sh|\d): ",
    ),
    Rule("error", rf"{_TRAINER}: (?:error while loading shared|symbol lookup error|\S+: version `)", lead=_LINE_START),
    Rule("error", rf"'{_TRAINER}' is not recognized as"),
    Rule("error", r"Watchdog caught collective operation timeout|Some NCCL operations have failed or timed out"),
    Rule("error", r"terminate called after throwing|Fatal Python error: |OMP: Error #|LLVM ERROR: |\*\*\* Error in `"),
    Rule("error", r"Error: mkl-service|Intel MKL FATAL ERROR|(?:mpirun|mpiexec)\S* noticed that process rank"),
    Rule("error", r"(?:double free or corruption|free\(\): invalid|malloc\(\): |corrupted size vs)", lead=_LINE_START),
    # The fatal level of the C++ logging in TensorFlow and XLA.
    Rule("error", r"F \S+\.(?:cc|h):\d+\] ", lead=r"\d: "),
    Rule("error", r"(?:sbatch|srun): error: (?:Batch job submission failed|Unable to allocate res|Node failure)"),
    Rule(
        "out_of_memory",
        r"(?:(?:slurmstepd\S*|srun):|\d\]) error: [^\n]*(?:oom[-_]kill|Out Of Memory|memory limit)|TERM_MEMLIMIT",
    ),
    Rule("out_of_memory", r"PBS: job killed: v?mem|OOMKilled"),
    Rule(
        "time_limit",
        r"(?:slurmstepd: error: )?\*\*\* (?:JOB|STEP) [^\n]*DUE TO TIME LIMIT|PBS: job killed: walltime|TERM_RUNLIMIT"
        r"|exceeded hard wallclock time",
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
    # argparse, a message that was copied without its time, and exceptions that are named otherwise.
    Rule("exception", r"Error: \S", lead=r"^(?:> |[`*]+)?"),
    Rule("exception", rf"(?:{_TRAINER}|\S+\.py): error: ", lead=_LINE_START),
    Rule(
        "exception", r"(?:[a-z_]\w*\.)+(?:[A-Z][a-z]\w+|error|gaierror|timeout)(?:: |\s*$)", lead=r"^(?:\[rank\d+\]: )?"
    ),
]


def _read(lines: Lines, reading: Reading) -> Lines:
    tables, lines = apply_rules(_RULES, lines, None, None)
    reading.tables += tables
    return lines


# A job's script often installs packages first.
_INSTALLERS = r"[/\\](?:pip[/\\]_(?:internal|vendor)|setuptools|conda[/\\]cli)[/\\]\w+|\bsetup\.py\", line"

# No number is read from an ending, so a last line that may stop in mid-number does no harm.
_ENDS_IN_NUMBER = "(?:" + "|".join(rule.test for rule in _RULES) + r")[^\n]*\d\.?"

ENDINGS = Dialect(_read, complete=_ENDS_IN_NUMBER, signs=Signs(None, other_tools=_INSTALLERS))
