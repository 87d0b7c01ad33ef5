"""SQL: one read-only query, with the schema beside it."""

import pyarrow as pa
import streamlit as st

from losswatch.display import counted
from losswatch.errors import LosswatchError

from ..answers import answer_to, as_csv, as_table
from ..charts.quick import MARKS, is_number, quick_chart
from ..data import Data
from ..editor import edit_query, show_schema
from ..text import tag, write


def show(data: Data) -> None:
    st.header("SQL", anchor=False)
    editor, reference = st.columns([3, 2], gap="medium")
    with reference:
        show_schema()
    with editor:
        sql = edit_query()
    if not sql:
        return
    try:
        with st.spinner("Running"):
            answer = answer_to(data, sql)
    except LosswatchError as error:
        write(tag("p", str(error), style="notice critical code"))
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
    st.dataframe(result, hide_index=True, placeholder="NULL")
    _show_chart(result)


def _show_chart(result: pa.Table) -> None:
    names = result.column_names
    numbers = [name for name in names if is_number(result[name].type)]
    if not numbers:
        return
    with st.container(horizontal=True):
        mark = st.segmented_control("Quick chart", list(MARKS), key="chart", size="large", bind="query-params")
        if not mark:
            return
        x = st.selectbox("Across", names, names.index("step") if "step" in names else 0, key="x", bind="query-params")
        y = st.selectbox(
            "Up",
            numbers,
            max(range(len(numbers)), key=lambda at: pa.types.is_floating(result[numbers[at]].type)),
            key="y",
            bind="query-params",
        )
        colour = st.selectbox("Colour by", names, None, placeholder="Nothing", key="colour", bind="query-params")
    st.vega_lite_chart(quick_chart(result, mark, x, y, colour), width="stretch")
