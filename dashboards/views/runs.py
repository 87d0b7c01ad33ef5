"""Runs and compare: a table to search, and the runs ticked in it side by side."""

import streamlit as st

from losswatch.display import counted

from ..comparison import show_comparison
from ..data import Data
from ..links import OPEN_COLUMN

_MOST_COMPARED = 12
_COLUMNS = {
    "run_id": None,
    "link": OPEN_COLUMN,
    "Run": st.column_config.TextColumn(width=260),
    "Findings": st.column_config.NumberColumn(help="Warnings and critical findings that are not acknowledged."),
    "Metric": st.column_config.TextColumn(help="The validation metric that the run is judged by."),
    **{
        name: st.column_config.NumberColumn(format="localized")
        for name in ("Steps", "Best step", "Batch", "Warm-up", "Vocabulary")
    },
}


def show(data: Data) -> None:
    st.header("Runs and compare", anchor=False)
    search = st.text_input(
        "Search",
        placeholder="Words from a name, path, toolkit, status, optimizer or architecture",
        key="search",
        bind="query-params",
    )
    runs = data.table("runs", search=search)
    names = {row["run_id"]: row["name"] for row in data.rows("run_names")}
    chosen = [run_id for run_id in dict.fromkeys(st.query_params.get_all("compare")) if run_id in names]
    listed = runs["run_id"].to_pylist()
    key = f"table:{search}:{data.snapshot.version}:{st.session_state.get('cleared')}"

    def store() -> None:
        """Runs that the search hides stay in the comparison."""
        ticked = [listed[row] for row in st.session_state[key].selection.rows]
        kept = [run_id for run_id in chosen if run_id in ticked or run_id not in listed]
        st.query_params["compare"] = list(dict.fromkeys(kept + ticked))[: _MOST_COMPARED + 1]

    st.dataframe(
        runs,
        column_config=_COLUMNS,
        hide_index=True,
        placeholder="",
        key=key,
        on_select=store,
        selection_default={"selection": {"rows": [listed.index(run_id) for run_id in chosen if run_id in listed]}},
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(f"{counted(len(listed), 'run')}. Tick runs to compare them. A new search keeps those ticked.")
        if chosen:
            st.button("Clear comparison", on_click=_clear, icon=":material/close:", type="tertiary")
    if len(chosen) > _MOST_COMPARED:
        st.warning(f"Only the first {_MOST_COMPARED} runs are compared.")
    if chosen:
        show_comparison(data, {run_id: names[run_id] for run_id in chosen[:_MOST_COMPARED]})


def _clear() -> None:
    del st.query_params["compare"]
    # A table's ticks cannot be set, so a table with a new key takes its place.
    st.session_state["cleared"] = st.session_state.get("cleared", 0) + 1
