"""What `losswatch check` says of each config, as text."""

from itertools import groupby
from shutil import get_terminal_size

from losswatch.analysis.records import Record
from losswatch.display import printable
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
            _print_labelled(row["severity"], row["summary"])
            _print_labelled("", row["advice"])
            _print_labelled("", f"{row['key']}: {row['value'] or 'unset'}  ({place}, rule {row['rule']})")
        if not problems:
            _print_labelled("ok", "No problems found.")


def _print_labelled(label: str, text: str) -> None:
    width = max(get_terminal_size((120, 24)).columns, 60)
    print(f"  {label}".ljust(_INDENT) + wrapped(text, _INDENT, width))
