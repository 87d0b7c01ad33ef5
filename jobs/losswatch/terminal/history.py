"""A run's attempts, changes and findings, in the order in which they happened."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from losswatch.analysis.records import Record
from losswatch.display import counted
from losswatch.terminal.prose import duration, place

_MOST_LISTED = 12
_LONGEST_VALUE = 120
_END = 1 << 62
_ENDINGS = {
    "finished": "finished",
    "early_stopping": "stopped early",
    "divergence": "diverged",
    "out_of_memory": "ran out of memory",
    "error": "ended in an error",
    "time_limit": "hit the time limit",
    "signal": "was killed",
    "interrupt": "was interrupted",
}


class Entry(NamedTuple):
    order: tuple[int, int, int]  # attempt, step, and rank within the step
    step: int | None
    label: str
    lines: list[str]


def history(run: Record) -> list[Entry]:
    attempts = [_attempt(attempt, run["parent_run_id"] is not None) for attempt in run["attempts"]]
    entries = [*attempts, *_changes(run["changes"]), *map(_finding, run["findings"])]
    return sorted(entries, key=lambda entry: entry.order)


def _attempt(attempt: Record, branch: bool) -> Entry:
    when = f" on {attempt['started_at']:%Y-%m-%d %H:%M}" if attempt["started_at"] else ""
    start = "Resumed" if attempt["resumed_from"] is not None else "Started"
    reach = f"reached step {attempt['last_step']:,}" if attempt["last_step"] is not None else "logged no step"
    took = f" in {duration(attempt['seconds'] / 3600)}" if attempt["seconds"] else ""
    ending = f" and {_ENDINGS.get(attempt['ended_by'], attempt['ended_by'])}" if attempt["ended_by"] else ""
    lines = [f"{start}{when}, {reach}{took}{ending}."]
    if attempt["joined_by"]:
        tie = (
            "Tied to its parent"
            if attempt["attempt"] == 1 and attempt["last_step"] is not None and branch
            else "Joined"
        )
        lines.append(f"{tie}: {attempt['joined_by']}.")
    if attempt["end_text"] and attempt["ended_by"] not in ("finished", "early_stopping"):
        lines.append(f"{_short(attempt['end_text'])} ({place(attempt['end_path'], attempt['end_line'])})")
    return Entry((attempt["attempt"], -_END, 0), attempt["resumed_from"], f"attempt {attempt['attempt']}", lines)


def _changes(changes: list[Record]) -> Iterator[Entry]:
    """Restarts are told by the attempts, and epochs are too many to list."""
    listed = (change for change in changes if change["what"] not in ("restart", "epoch"))
    for (attempt, step), group in groupby(listed, lambda change: (change["attempt"], change["step"])):
        lines = [
            f"{change['key']} {_short(change['before'])} -> {_short(change['after'])}"
            + (" (measured)" if change["origin"] == "measured" else "")
            for change in sorted(group, key=lambda change: change["what"] is None)
        ]
        if len(lines) > _MOST_LISTED:
            lines[_MOST_LISTED - 1 :] = [
                f"and {counted(len(lines) - _MOST_LISTED + 1, 'more change')}: see --format json"
            ]
        yield Entry((attempt, step or 0, 1), step, "change", lines)


def _finding(finding: Record) -> Entry:
    lines = [f"{finding['kind']}: {finding['summary']}", finding["advice"]]
    lines.append(finding["path"] and place(finding["path"], finding["line"]))
    order = (finding["attempt"] or 1, finding["step"] or 0, 2)
    return Entry(order, finding["step"], finding["severity"], list(filter(None, lines)))


def _short(value: str | None) -> str:
    if value is None:
        return "unset"
    return (
        value if len(value) <= _LONGEST_VALUE else f"{value[: _LONGEST_VALUE // 2]} ... {value[-_LONGEST_VALUE // 2 :]}"
    )
