"""The SQL page's editor, and the schema beside it."""

import streamlit as st

from losswatch.analysis.catalog import catalog
from losswatch.analysis.queries import queries

from . import url
from .answers import forget_outcome
from .text import facts, grid, tag, write

_EXAMPLE = "select name, toolkit, status, last_step, best_metric, best_value from runs order by ended_at desc"


def edit_query() -> str:
    """The ready-made query that is chosen, or else the text that is typed."""
    ready = queries()
    name = url.one("Ready-made query", "query", list(ready), placeholder="Choose one, or write your own below")
    if not name:
        sql = url.text("One read-only statement", "sql", st.text_area, height=210, placeholder=_EXAMPLE)
        st.button("Run", type="primary", icon=":material/play_arrow:", on_click=_run_again)
        return sql
    st.markdown(ready[name].description)
    with st.container(horizontal=True):
        values = {
            p.name: url.text(p.name, f"with_{p.name}", placeholder=str(p.default or ""), help=p.description)
            for p in ready[name].parameters
        }
    sql = ready[name].sql(values)
    st.code(sql, "sql", height=170)
    with st.container(horizontal=True):
        st.button("Run", type="primary", icon=":material/play_arrow:", on_click=_run_again)
        st.button("Edit this query", icon=":material/edit:", on_click=lambda: url.change(query=None, sql=sql))
    return sql


def _run_again() -> None:
    forget_outcome()
    # The click also left the editor, and the browser may not have the URL with that text yet.
    url.change()


def show_schema() -> None:
    relation = catalog()[url.one("Schema", "table", sorted(catalog()), "runs")]
    rows = [(tag("b", column.name), column.type, column.description) for column in relation.columns]
    with st.container(height=290, border=False):
        write(facts(relation.description), grid(["Column", "Type", "Meaning"], rows))
