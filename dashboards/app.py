"""The frame around every page: navigation, the warehouse's latest version, and what to do if there is none."""

from functools import partial
from importlib.resources import files

import duckdb
import streamlit as st

from losswatch.errors import LosswatchError
from losswatch.warehouse.store import Snapshot, Warehouse

from .data import latest
from .text import notice
from .views import batch_changes, findings, ingestion, run, runs, sql

_PAGES = {
    "findings": ("Findings", findings.show),
    "run": ("Run", run.show),
    "batch-changes": ("Batch changes", batch_changes.show),
    "runs": ("Runs and compare", runs.show),
    "sql": ("SQL", sql.show),
    "ingestion": ("Ingestion", ingestion.show),
}
_POLL_SECONDS = 5


def main(location: str, temporary: bool = False) -> None:
    st.set_page_config(layout="wide", page_icon="📉")
    st.html(f"<style>{files(__package__).joinpath('style.css').read_text()}</style>")
    warehouse = Warehouse(location)
    st.session_state["pages"] = pages = {
        path: st.Page(
            partial(_show, path, warehouse, temporary), title=title, url_path=path, default=path == "findings"
        )
        for path, (title, _) in _PAGES.items()
    }
    page = st.navigation(list(pages.values()), position="top")
    st.set_page_config(page_title=f"{page.title} · losswatch")
    stamp = _stamp(warehouse)
    try:
        page.run()
    except LosswatchError as error:
        notice(str(error), "critical")
    except duckdb.Error as error:
        notice(_damage() or f"The warehouse at {warehouse.location} could not be read: {error}", "critical")
    _rerun_after_commit(warehouse, stamp)


def _show(path: str, warehouse: Warehouse, temporary: bool) -> None:
    data = latest(warehouse, temporary) if warehouse.exists() else None
    if data and (data.snapshot.parts("runs") or path == "ingestion"):
        _PAGES[path][1](data)
        return
    st.header("No runs yet", anchor=False)
    st.text(
        f"The warehouse at {warehouse.location} holds no training run."
        if data
        else f"There is no warehouse at {warehouse.location}."
    )
    st.markdown("Fill it from a folder of logs, and this page will update by itself:")
    st.code("losswatch ingest PATH... --warehouse DIR", language=None)
    st.markdown("Or look at logs without keeping anything:")
    st.code("losswatch dashboard PATH...", language=None)
    if data:
        st.page_link(st.session_state["pages"]["ingestion"], label="See which files were skipped, and why")


def _damage() -> str | None:
    """The message about a damaged file, if one is why a query failed."""
    try:
        if Snapshot.last_read:
            Snapshot.last_read.blame_damage()
    except LosswatchError as damage:
        return str(damage)
    return None


def _stamp(warehouse: Warehouse) -> str | None:
    try:
        return warehouse.stamp()
    except LosswatchError:
        return None


@st.fragment(run_every=_POLL_SECONDS)
def _rerun_after_commit(warehouse: Warehouse, shown: str | None) -> None:
    if _stamp(warehouse) != shown:
        st.rerun()
