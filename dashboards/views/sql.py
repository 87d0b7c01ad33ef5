"""SQL: one read-only query, with the schema beside it."""

import pyarrow as pa
import streamlit as st

from losswatch.analysis.queries import queries
from losswatch.cli.output import counted
from losswatch.errors import LosswatchError
from losswatch.warehouse import schema

from ..answers import answer_to, as_csv, as_table
from ..charts.quick import MARKS, is_number, quick_chart
from ..data import Data
from ..text import facts, grid, tag, write

_EXAMPLE = "select name, toolkit, status, last_step, best_metric, best_value from runs order by ended_at desc"


def show(data: Data) -> None:
    st.header("SQL", anchor=False)
    editor, reference = st.columns([3, 2], gap="medium")
    with reference:
        _show_schema()
    with editor:
        sql = _query()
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


def _query() -> str:
    ready = queries()
    name = st.selectbox(
        "Ready-made query",
        list(ready),
        None,
        placeholder="Choose one, or write your own below",
        key="query",
        bind="query-params",
    )
    if name is None:
        sql = st.text_area("One read-only statement", height=210, placeholder=_EXAMPLE, key="sql", bind="query-params")
        # Leaving the text area sends its text, so the button has nothing more to do.
        st.button("Run", type="primary", icon=":material/play_arrow:")
        return sql.strip()
    st.markdown(ready[name].description)
    with st.container(horizontal=True):
        values = {
            p.name: st.text_input(
                p.name, placeholder=str(p.default or ""), help=p.description, key=f"with_{p.name}", bind="query-params"
            )
            for p in ready[name].parameters
        }
    sql = ready[name].sql(values)
    st.code(sql, "sql", height=170)
    st.button(
        "Edit this query", icon=":material/edit:", on_click=st.session_state.update, args=({"sql": sql, "query": None},)
    )
    return sql


def _show_schema() -> None:
    relations = schema.tables() | schema.views()
    relation = relations[
        st.selectbox("Schema", sorted(relations), sorted(relations).index("runs"), key="table", bind="query-params")
    ]
    rows = [(tag("b", column.name), column.type, column.description) for column in relation.columns]
    with st.container(height=290, border=False):
        write(facts(relation.description), grid(["Column", "Type", "Meaning"], rows))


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
