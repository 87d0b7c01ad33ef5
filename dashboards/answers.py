"""Asks the sandbox, and turns its answer into a table and a CSV file."""

import csv
import io
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from time import monotonic

import pyarrow as pa
import streamlit as st

from losswatch.display import spreadsheet_safe
from losswatch.errors import LosswatchError
from losswatch.warehouse.sandbox import Answer, ask

from .charts.quick import is_number
from .data import Data

# A query that took longer than this is not run again at every commit.
_QUICK_SECONDS = 3


@dataclass(frozen=True)
class Outcome:
    sql: str
    stamp: str  # the version of the warehouse that it ran on
    answer: Answer | None = None
    error: str = "The query was stopped. Press Run to start it again."
    quick: bool = False


def outcome_of(data: Data, sql: str) -> Outcome:
    """Runs `sql`, unless it is this tab's last query and has not been forgotten."""
    last: Outcome | None = st.session_state.get("outcome")
    if last and last.sql == sql and (last.stamp == data.snapshot.stamp or not last.quick):
        return last
    # This one stands if Streamlit ends the script, which it does from within `clock.caption`.
    st.session_state["outcome"] = outcome = Outcome(sql, data.snapshot.stamp)
    clock, began = st.empty(), monotonic()
    try:
        answer = ask(data.snapshot, sql, waiting=lambda: clock.caption(f"Time spent: {monotonic() - began:.0f} s"))
        outcome = replace(outcome, answer=answer)
    except LosswatchError as error:
        outcome = replace(outcome, error=str(error))
    st.session_state["outcome"] = outcome = replace(outcome, quick=monotonic() - began < _QUICK_SECONDS)
    clock.empty()
    return outcome


def forget_outcome() -> None:
    st.session_state.pop("outcome", None)


def as_table(answer: Answer) -> pa.Table:
    """A column whose name is taken gets its position added."""
    table = {}
    for position, name in enumerate(answer.columns):
        while name in table:
            name = f"{name}_{position + 1}"
        table[name] = _column([row[position] for row in answer.rows])
    return pa.table(table)


def as_csv(answer: Answer) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(spreadsheet_safe, row) for row in (answer.columns, *answer.rows))
    return text.getvalue()


def _column(values: Sequence[object]) -> pa.Array:
    """Numbers, dates and truth values keep their type. Anything else becomes text."""
    with suppress(pa.ArrowException, OverflowError):
        column = pa.array(values)
        if is_number(column.type) or column.type in (pa.bool_(), pa.date32(), pa.timestamp("us")):
            return column
    return pa.array([None if value is None else str(value) for value in values], pa.string())
