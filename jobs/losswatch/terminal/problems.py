"""What `losswatch check` says of each config, as text."""

import sys
from itertools import groupby
from shutil import get_terminal_size

from losswatch.analysis.records import Record
from losswatch.display import printable, printable_lines
from losswatch.terminal.output import say
from losswatch.terminal.prose import wrapped

_INDENT = 12


def print_problems(rows: list[Record]) -> None:
    """`rows` are those of the model `check_report`."""
    for number, (name, group) in enumerate(groupby(rows, lambda row: row["config"])):
        batch, *problems = group
        print(("\n" if number else "") + printable(f"{name} ({batch['toolkit']})"))
        _print_labelled("batch", batch["summary"])
        for row in problems:
            place = f"{row['path']}:{row['line']}" if row["line"] else "not in the file"
            value = f": {row['value']}" if row["value"] else "" if row["line"] else ": unset"
            _print_labelled(row["severity"], row["summary"])
            _print_labelled("", row["advice"])
            _print_labelled("", f"{row['key']}{value}  ({place}, rule {row['rule']})")
        if not problems:
            _print_labelled("ok", "No problems found.")


def print_fixes(diff: str, left: list[Record]) -> None:
    """The diff goes to stdout, where `patch` can read it. What it does not mend goes to stderr."""
    if sys.stdout.isatty():
        sys.stdout.write(printable_lines(diff.replace("\r\n", "\n")))
    else:
        sys.stdout.write(diff)
    for row in left:
        say(f"{row['config']}: left for you to mend: {row['summary']} {row['advice']}")
    if not diff and not left:
        say("Nothing needs to be fixed.")


def _print_labelled(label: str, text: str) -> None:
    width = max(get_terminal_size((120, 24)).columns, 60)
    print(f"  {label}".ljust(_INDENT) + wrapped(text, _INDENT, width))
