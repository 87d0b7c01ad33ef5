"""SQL: one read-only query, with the schema beside it."""

import pyarrow as pa
import streamlit as st

from losswatch.display import counted

from .. import url
from ..answers import as_csv, as_table, outcome_of
from ..charts.quick import MARKS, is_number, quick_chart
from ..data import Data
from ..editor import edit_query, show_schema
from ..tables import show_table
from ..text import notice, tag, write


def show(data: Data) -> None:
    st.header("SQL", anchor=False)
    editor, reference = st.columns([3, 2], gap="medium")
    with reference:
        show_schema()
    with editor:
        sql = edit_query()
    if not sql:
        return
    with st.container():
        outcome = outcome_of(data, sql)
        if outcome.stamp != data.snapshot.stamp:
            notice("The warehouse has changed since this query ran. Press Run to see the change.", "info")
    answer = outcome.answer
    if not answer:
        write(tag("p", outcome.error, style="notice critical code"))
        return
    result = as_table(answer)
    with st.container(horizontal=True, vertical_alignment="center"):
        rows = counted(len(result), "row")
        st.caption(f"The first {rows}. `losswatch sql` gives them all." if answer.truncated else rows)
        st.download_button(
            "Download CSV",
            lambda: as_csv(answer),
            "losswatch.csv",
            "text/csv",
            icon=":material/download:",
            on_click="ignore",
        )
    show_table(result, "result", placeholder="NULL")
    _show_chart(result)


def _show_chart(result: pa.Table) -> None:
    names = result.column_names
    numbers = [name for name in names if is_number(result[name].type)]
    if not numbers:
        return
    with st.container(horizontal=True):
        mark = url.one("Quick chart", "chart", list(MARKS), control=st.segmented_control)
        if not mark:
            return
        x = url.one("Across", "x", names, "step" if "step" in names else names[0])
        y = url.one("Up", "y", numbers, max(numbers, key=lambda name: pa.types.is_floating(result[name].type)))
        colour = url.one("Colour by", "colour", names, placeholder="Nothing")
    st.vega_lite_chart(quick_chart(result, mark, x, y, colour), width="stretch")
