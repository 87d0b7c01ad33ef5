"""The SQL page's editor, and the schema beside it."""

import streamlit as st

from losswatch.analysis.catalog import catalog
from losswatch.analysis.queries import queries

from .text import facts, grid, tag, write

_EXAMPLE = "select name, toolkit, status, last_step, best_metric, best_value from runs order by ended_at desc"


def edit_query() -> str:
    """The ready-made query that is chosen, or else the text that is typed."""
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


def show_schema() -> None:
    names = sorted(catalog())
    relation = catalog()[st.selectbox("Schema", names, names.index("runs"), key="table", bind="query-params")]
    rows = [(tag("b", column.name), column.type, column.description) for column in relation.columns]
    with st.container(height=290, border=False):
        write(facts(relation.description), grid(["Column", "Type", "Meaning"], rows))
