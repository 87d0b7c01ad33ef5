"""Ingestion: the nights, and what became of each file."""

import os
from collections import Counter

import pyarrow as pa
import pyarrow.compute as pc
import streamlit as st

from .. import url
from ..data import Data
from ..tables import show_table
from ..text import facts, grid, notice, write

_OUTCOMES = ["Failed", "Partly read", "Skipped", "Gone", "Read"]
_MOST_IN_FULL = 200


def show(data: Data) -> None:
    st.header("Ingestion", anchor=False)
    write(
        facts("A temporary warehouse" if data.temporary else data.snapshot.location, f"version {data.snapshot.version}")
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
    show_table(nights, "nights", most_rows=7)


def _show_files(data: Data) -> None:
    st.subheader("Files", anchor=False)
    with st.container(horizontal=True):
        outcomes = url.many("Outcome", "outcome", _OUTCOMES, _OUTCOMES[:3], st.segmented_control)
        search = url.text("Folder or file", "search", placeholder="Part of a path")
    files = data.table("files", search=search)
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
        show_table(files, "files", {"File": {"width": 480}}, most_rows=15)
    elif files:
        columns = ["Outcome", "File", "Reason"]
        write(grid(columns, zip(*files.select(columns).to_pydict().values(), strict=True)))
