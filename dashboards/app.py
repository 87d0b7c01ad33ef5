"""The frame around every page: navigation, the warehouse's latest version, and what to do if there is none."""

from collections.abc import Sequence
from functools import partial
from importlib.resources import files

import duckdb
import streamlit as st

from losswatch.errors import LosswatchError
from losswatch.warehouse.store import Snapshot, Warehouse

from . import url
from .data import latest
from .following import follow_commits
from .links import FOLLOW_LINKS
from .notes import ask_for_note
from .text import notice
from .troubles import show_no_runs
from .views import batch_changes, curve_grid, findings, ingestion, overview, peers, run, runs, sql

_PAGES = {
    "overview": ("Overview", overview.show),
    "findings": ("Findings", findings.show),
    "run": ("Run", run.show),
    "peers": ("Peers", peers.show),
    "curves": ("Curves", curve_grid.show),
    "batch-changes": ("Batch changes", batch_changes.show),
    "runs": ("Runs and compare", runs.show),
    "sql": ("SQL", sql.show),
    "ingestion": ("Ingestion", ingestion.show),
}


def main(location: str, temporary: bool = False, sources: Sequence[str] = ()) -> None:
    st.set_page_config(layout="wide", page_icon="📉")
    st.html(f"<style>{files(__package__).joinpath('style.css').read_text()}</style>")
    warehouse = Warehouse(location)
    show = partial(_show, warehouse, temporary, sources)
    pages = [
        st.Page(partial(show, path), title=title, url_path=path, default=path == "overview")
        for path, (title, _) in _PAGES.items()
    ]
    page = st.navigation(pages, position="top")
    st.set_page_config(page_title=f"{page.title} · losswatch")
    with st.container(key="status", gap=None):
        st.html(FOLLOW_LINKS, unsafe_allow_javascript=True)
        follow_commits(warehouse)
    url.begin()
    try:
        page.run()
    except LosswatchError as error:
        notice(str(error), "critical")
    except duckdb.Error as error:
        notice(_damage() or f"The warehouse at {warehouse.location} could not be read: {error}", "critical")


def _show(warehouse: Warehouse, temporary: bool, sources: Sequence[str], path: str) -> None:
    data = latest(warehouse, temporary) if warehouse.exists() else None
    if data and (data.snapshot.parts("runs") or path == "ingestion"):
        ask_for_note(data)
        _PAGES[path][1](data)
    else:
        show_no_runs(data, warehouse.location, sources)


def _damage() -> str | None:
    """The message about a damaged file, if one is why a query failed."""
    try:
        if Snapshot.last_read:
            Snapshot.last_read.blame_damage()
    except LosswatchError as damage:
        return str(damage)
    return None
