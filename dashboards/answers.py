"""Asks the sandbox, and turns its answer into a table and a CSV file."""

import csv
import io
from collections.abc import Sequence
from contextlib import suppress

import pyarrow as pa

from losswatch.display import spreadsheet_safe
from losswatch.warehouse.sandbox import Answer, ask

from .charts.quick import is_number
from .data import Data, per_version


@per_version(entries=4)
def answer_to(data: Data, sql: str) -> Answer:
    return ask(data.snapshot, sql)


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
