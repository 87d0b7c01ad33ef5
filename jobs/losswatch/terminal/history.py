"""A run's attempts, changes and findings, in the order in which they happened."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from losswatch.analysis.records import Record
from losswatch.display import counted
from losswatch.terminal.prose import duration, place

_MOST_LISTED = 12
_FEWEST_FOLDED = 3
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
    events = [*_changes(run["changes"]), *map(_finding, run["findings"])]
    attempts = _attempts(run["attempts"], {event.order[0] for event in events}, run["parent_run_id"] is not None)
    return sorted([*attempts, *events], key=lambda entry: entry.order)


def _attempts(attempts: list[Record], eventful: set[int], branch: bool) -> Iterator[Entry]:
    """A scheduler's time limit can make dozens of attempts, so plain resumes in a row are told as one."""

    def is_plain(attempt: Record) -> bool:
        resumed = attempt["resumed_from"] is not None and attempt["last_step"] is not None
        return resumed and attempt["ended_by"] in (None, "time_limit") and attempt["attempt"] not in eventful | {1}

    evidence_told = {None}
    for plain, group in groupby(attempts, is_plain):
        stretch = list(group)
        if plain and len(stretch) >= _FEWEST_FOLDED:
            yield _resumes(stretch)
            continue
        for attempt in stretch:
            yield _attempt(attempt, branch, with_evidence=attempt["joined_by"] not in evidence_told)
            evidence_told.add(attempt["joined_by"])


def _resumes(attempts: list[Record]) -> Entry:
    first, last = attempts[0], attempts[-1]
    seconds = [attempt["seconds"] for attempt in attempts]
    took = f" in {duration(sum(seconds) / 3600)}" if None not in seconds else ""
    limited = sum(attempt["ended_by"] == "time_limit" for attempt in attempts)
    line = f"Resumed {len(attempts):,} times with no change, and reached step {last['last_step']:,}{took}."
    line += f" Of these, {limited:,} hit the time limit." if limited else ""
    label = f"attempts {first['attempt']}-{last['attempt']}"
    return Entry((first["attempt"], -_END, 0), first["resumed_from"], label, [line])


def _attempt(attempt: Record, branch: bool, with_evidence: bool) -> Entry:
    when = f" on {attempt['started_at']:%Y-%m-%d %H:%M}" if attempt["started_at"] else ""
    start = "Resumed" if attempt["resumed_from"] is not None else "Started"
    reach = f"reached step {attempt['last_step']:,}" if attempt["last_step"] is not None else "logged no step"
    took = f" in {duration(attempt['seconds'] / 3600)}" if attempt["seconds"] else ""
    ending = f" and {_ENDINGS.get(attempt['ended_by'], attempt['ended_by'])}" if attempt["ended_by"] else ""
    lines = [f"{start}{when}, {reach}{took}{ending}."]
    if with_evidence:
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
