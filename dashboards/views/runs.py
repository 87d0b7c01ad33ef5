"""Runs and compare: a table to search, and the runs ticked in it side by side."""

import pyarrow as pa
import pyarrow.compute as pc
import streamlit as st

from losswatch.display import counted

from .. import url
from ..comparison import show_comparison
from ..data import Data, per_version
from ..progress import metric_name
from ..runs import heir_of, run_names
from ..tables import COUNT, NAME, OPEN, show_table

_MOST_COMPARED = 12
_COLUMNS = {
    "run_id": None,
    "Run": NAME,
    "link": OPEN,
    "Findings": st.column_config.NumberColumn(help="Warnings and critical findings that are not acknowledged."),
    **dict.fromkeys(("Steps", "Best step", "Tokens per update", "Batch", "Warm-up", "Vocabulary"), COUNT),
}


def show(data: Data) -> None:
    st.header("Runs and compare", anchor=False)
    hint = "Words from a name, path, toolkit, status, problem, optimizer or architecture, or “failed”"
    runs, names = _runs(data, url.text("Search", "search", placeholder=hint)), run_names(data)
    asked = list(dict.fromkeys(heir_of(data, run_id) for run_id in url.values("compare")))
    chosen, listed = [run_id for run_id in asked if run_id in names], runs["run_id"].to_pylist()
    if gone := len(asked) - len(chosen):
        url.remark(f"The link names {counted(gone, 'run')} that this warehouse does not have.")

    def store() -> None:
        """Runs that the search hides stay in the comparison."""
        ticked = [listed[row] for row in st.session_state["runs"]["selection"]["rows"]]
        kept = [run_id for run_id in chosen if run_id in ticked or run_id not in listed]
        url.change(compare=list(dict.fromkeys(kept + ticked))[: _MOST_COMPARED + 1])

    st.session_state["runs"] = {"selection": {"rows": [listed.index(run_id) for run_id in chosen if run_id in listed]}}
    show_table(runs, "runs", _COLUMNS, most_rows=9 if chosen else 18, on_select=store)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(f"{counted(len(listed), 'run')}. Tick runs to compare them. A new search keeps those ticked.")
        if asked:
            st.button(
                "Clear comparison",
                on_click=lambda: url.change(compare=None, curve=None),
                icon=":material/close:",
                type="tertiary",
            )
    if len(chosen) > _MOST_COMPARED:
        st.warning(f"Only the first {_MOST_COMPARED} runs are compared.")
    if chosen:
        show_comparison(data, {run_id: names[run_id] for run_id in chosen[:_MOST_COMPARED]})


@per_version(entries=4)
def _runs(data: Data, search: str) -> pa.Table:
    """Each metric has a column of its own, so that a sort never ranks one among another."""
    runs = data.table("runs", search=search)
    for metric in sorted(runs["metric"].drop_null().unique().to_pylist()):
        own = pc.if_else(pc.equal(runs["metric"], metric), runs["best"], None)
        runs = runs.add_column(runs.column_names.index("metric"), f"Score: {metric_name(metric)}", own)
    return runs.drop_columns(["metric", "best"])
