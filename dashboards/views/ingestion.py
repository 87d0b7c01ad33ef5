"""Ingestion: the nights, and what became of each file."""

import os
from collections import Counter

import pyarrow as pa
import pyarrow.compute as pc
import streamlit as st

from ..data import Data
from ..text import ago, facts, grid, notice, write

_OUTCOMES = ["Failed", "Partly read", "Skipped", "Gone", "Read"]
_MOST_IN_FULL = 200


def show(data: Data) -> None:
    st.header("Ingestion", anchor=False)
    snapshot = data.snapshot
    place = "A temporary warehouse" if data.temporary else snapshot.location
    write(
        facts(
            place,
            f"version {snapshot.version}",
            snapshot.committed_at and f"last ingested {ago(snapshot.committed_at)}",
        )
    )
    _show_nights(data.table("nights"))
    _show_files(data)


def _show_nights(nights: pa.Table) -> None:
    st.subheader("Nights", anchor=False)
    if not nights:
        st.caption("`losswatch nightly` has not run on this warehouse.")
        return
    if problems := nights["Problems"][0].as_py():
        notice(f"The last night: {problems}")
    st.dataframe(nights, hide_index=True, placeholder="", height="auto" if len(nights) < 7 else 270)


def _show_files(data: Data) -> None:
    st.subheader("Files", anchor=False)
    with st.container(horizontal=True):
        outcomes = st.segmented_control(
            "Outcome",
            _OUTCOMES,
            selection_mode="multi",
            default=_OUTCOMES[:3],
            key="outcome",
            size="large",
            bind="query-params",
        )
        search = st.text_input("Folder or file", placeholder="Part of a path", key="search", bind="query-params")
    files = data.table("files", search=search.strip())
    counts = Counter(files["Outcome"].to_pylist())
    files = files.filter(pc.field("Outcome").isin(outcomes or _OUTCOMES))
    paths = files["File"].to_pylist()
    folder = os.path.commonprefix(paths).rpartition("/")[0]  # noqa: RUF071
    write(
        facts(
            ", ".join(f"{counts[outcome]:,} {outcome.lower()}" for outcome in _OUTCOMES),
            folder and f"paths are under {folder}/",
        )
    )
    files = files.set_column(1, "File", pc.utf8_slice_codeunits(files["File"], len(folder) + 1 if folder else 0))
    if len(files) > _MOST_IN_FULL:
        st.dataframe(files, hide_index=True, placeholder="", height=520, column_config={"File": {"width": 480}})
    elif files:
        columns = ["Outcome", "File", "Reason"]
        write(grid(columns, zip(*files.select(columns).to_pydict().values(), strict=True)))
