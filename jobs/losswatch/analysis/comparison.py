"""What differs among runs, and why their numbers may not compare. A run counts as its last attempt that trained."""

import re
from collections.abc import Sequence
from itertools import chain, groupby
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from losswatch.analysis.records import Record, shipped_records
from losswatch.warehouse.connect import define_toolkit_views

_LONGEST_WHOLE, _LONGEST_SHARED = 60, 16


class Difference(NamedTuple):
    key: str
    what: str | None  # in the words of changes.what
    values: list[str | None]  # one for each run, in the order given


class Caveat(NamedTuple):
    about: list[str]  # of training_loss, validation_loss, scores and speed
    text: str


class Result(NamedTuple):
    axis: str  # step, tokens or hours
    place: float  # the furthest point on it at which every run has this curve
    curve: str
    values: list[float]


def differing_settings(connection: DuckDBPyConnection, run_ids: Sequence[str]) -> list[Difference]:
    """The columns of `settings` that differ. They are named alike across toolkits."""
    return [Difference(**row) for row in _compared(connection, "differing_settings", run_ids)]


def differing_options(connection: DuckDBPyConnection, run_ids: Sequence[str]) -> list[Difference]:
    """The keys of `config` that differ. There are none between runs of different toolkits."""
    return [Difference(**row) for row in _compared(connection, "differing_options", run_ids)]


def differing_parts(values: Sequence[str | None]) -> list[str | None]:
    """Long values, such as lists of paths, with … for each long stretch that all of them share. File names stay."""
    known = {value: [re.split(r"(?<=[/, ])", item) for item in _items(value)] for value in values if value is not None}
    if len(known) < 2 or max(map(len, known)) <= _LONGEST_WHOLE:
        return list(values)
    shared = set.intersection(*(set(chain(*items)) for items in known.values()))

    def shortened(parts: list[str]) -> str:
        stretches = ((same, "".join(stretch)) for same, stretch in groupby(parts[:-1], shared.__contains__))
        texts = (
            "…" + "/" * text.endswith("/") if same and len(text) > _LONGEST_SHARED else text for same, text in stretches
        )
        return "".join(texts) + parts[-1]

    def telling(items: list[list[str]]) -> str:
        """The first item, and each later one that differs in a way not yet shown."""
        shown, seen = list[str](), set(shared)
        for parts in items:
            if not shown or not seen.issuperset(parts):
                shown.append(shortened(parts))
                seen.update(parts)
        return ", ".join(shown + ["…"] * (len(shown) < len(items)))

    short = {value: telling(items) for value, items in known.items()}
    # Values that differ only in the order of their parts would become alike.
    return [value and short[value] for value in values] if len(set(short.values())) == len(short) else list(values)


def _items(value: str) -> list[str]:
    """The texts in a list, as `config` stores one. Any other value is one item."""
    return value[2:-2].split('", "') if value.startswith('["') and value.endswith('"]') else [value]


def caveats(connection: DuckDBPyConnection, run_ids: Sequence[str]) -> list[Caveat]:
    """Plain statements of why loss, scores or speed are not comparable. They quote run names and paths."""
    define_toolkit_views(connection, "toolkits", "wording")
    return [Caveat(**row) for row in _compared(connection, "caveats", run_ids)]


def equal_results(connection: DuckDBPyConnection, run_ids: Sequence[str]) -> list[Result]:
    """Training loss and each shared metric after equal steps, equal target tokens and equal hours."""
    return [Result(**row) for row in _compared(connection, "equal_results", run_ids)]


def overview(connection: DuckDBPyConnection, run_ids: Sequence[str]) -> list[Record]:
    """Each run's end, best score, `throughput` and `wall_time`."""
    return _compared(connection, "overview", run_ids)


def _compared(connection: DuckDBPyConnection, name: str, run_ids: Sequence[str]) -> list[Record]:
    runs = list(dict.fromkeys(run_ids))
    return shipped_records(connection, f"comparison/{name}", runs=runs) if len(runs) > 1 else []
