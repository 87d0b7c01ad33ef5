"""Two runs side by side, as rows and as a page of text."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection

from losswatch.analysis import comparison
from losswatch.analysis.slowness import why_slower
from losswatch.terminal.output import print_table
from losswatch.terminal.prose import duration, heading, number, paragraph

_TIME_LABELS = {
    "hours": "all",
    "training_hours": "training",
    "validation_hours": "validation",
    "saving_hours": "saving",
    "startup_hours": "start-up",
    "other_hours": "other, or not timed apart",
    "repeated_hours": "repeated after a resume",
}
_OVERVIEW = {
    "run": ["name", "toolkit", "status", "last_step", "best_metric", "best_value", "best_step", "problem"],
    "speed": [
        "tgt_vocab_size",
        "tokens_per_sentence",
        "tokens_per_update",
        "sentences_per_update",
        "seconds_per_update",
        "src_tok_s",
        "tgt_tok_s",
        "sentences_per_second",
    ],
    "time": list(_TIME_LABELS),
}
_TITLES = {
    "run": "Runs",
    "not_comparable": "Not comparable",
    "setting": "Settings that differ",
    "option": "Options that differ, in the toolkit's spelling",
    "equal_step": "At equal steps",
    "equal_tokens": "At equal target tokens",
    "equal_hours": "At equal training time",
    "speed": "Speed",
    "time": "Wall time",
    "why_slower": "Why one is slower",
}
_IF_EMPTY = {
    "not_comparable": "Nothing that the logs show stands in the way of comparing loss and speed.",
    "setting": "None that the logs and configs show.",
    "equal_step": "The runs have no curve over the same steps.",
}


class Line(NamedTuple):
    section: str
    key: str | None
    first: Any = None
    second: Any = None
    at: float | None = None
    text: str | None = None


def contrast(extract: DuckDBPyConnection, run_ids: Sequence[str]) -> list[Line]:
    runs = comparison.overview(extract, run_ids)
    settings = comparison.differing_settings(extract, run_ids)
    options = comparison.differing_options(extract, run_ids)
    lines = [Line(section, key, runs[0][key], runs[1][key]) for section, keys in _OVERVIEW.items() for key in keys]
    lines += [
        Line("not_comparable", ", ".join(about), text=text) for about, text in comparison.caveats(extract, run_ids)
    ]
    lines += [Line("setting", key, first, second) for key, _, (first, second) in settings]
    lines += [Line("option", key, first, second) for key, _, (first, second) in options]
    lines += [
        Line(f"equal_{axis}", curve, first, second, place)
        for axis, place, curve, (first, second) in comparison.equal_results(extract, run_ids)
    ]
    lines += [Line("why_slower", None, text=text) for text in why_slower(runs, settings, options)]
    return sorted(lines, key=lambda line: list(_TITLES).index(line.section))


def print_contrast(lines: list[Line]) -> None:
    named, *rest = lines
    sections = {section: list(group) for section, group in groupby(rest, lambda line: line.section)}
    for section, title in _TITLES.items():
        shown = [line for line in sections.get(section, []) if (line.first, line.second, line.text) != (None,) * 3]
        if not shown and section not in _IF_EMPTY:
            continue
        heading(title, first=section == "run")
        if not shown:
            paragraph(_IF_EMPTY[section])
        elif shown[0].text:
            for line in shown:
                about = f"{line.key.replace('_', ' ').capitalize()}. " if line.key else ""
                paragraph(f"{about}{line.text}", "  -", indent=4)
        else:
            names = ["", named.first, named.second, "at"][: 3 if shown[0].at is None else 4]
            print_table(names, [_cells(line)[: len(names)] for line in shown], indent="  ")


def _cells(line: Line) -> list[str | None]:
    def text(value: Any, in_hours: bool) -> str:
        if value is None or isinstance(value, str):
            return "-" if value is None else value
        return duration(value) if in_hours else number(value)

    in_hours = line.section == "time"
    first, second = line.first, line.second
    if line.section in ("setting", "option"):
        first, second = comparison.differing_parts([first, second])
    return [
        _TIME_LABELS.get(line.key or "", line.key),
        text(first, in_hours),
        text(second, in_hours),
        text(line.at, line.section == "equal_hours"),
    ]
