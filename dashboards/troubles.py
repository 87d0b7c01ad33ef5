"""What the reader must know before trusting a page: logs that were not read, a failed night, or no runs at all."""

from collections.abc import Sequence

import streamlit as st

from losswatch.analysis.records import Record
from losswatch.display import counted

from .data import Data, per_version
from .links import link
from .text import notice, tag, write

_MOST_PROBLEMS = 3


@per_version(entries=1)
def load_counts(data: Data) -> Record:
    return data.rows("counts")[0]


def show_troubles(data: Data) -> None:
    counts = load_counts(data)
    night, failed, partly = counts["last_night"], counts["failed_files"], counts["partly_read_files"]
    troubles = [f"{counted(failed, 'file')} could not be read. "] * bool(failed)
    troubles += [f"{counted(partly, 'file')} could be read only in part. "] * bool(partly)
    problems = []
    if night and night["status"] != "ok":
        # `dashboard PATH` records its own problems as nights, with no host.
        job = "nightly job" if night["host"] or night["status"] == "failed" else "look at the logs"
        outcome = "failed" if night["status"] == "failed" else "partly failed"
        troubles.append(f"The last {job} {outcome} ({night['started_at']:%Y-%m-%d %H:%M} UTC). ")
        problems = [tag("span", problem, style="point") for problem in (night["problems"] or [])[:_MOST_PROBLEMS]]
    with st.container():
        if troubles:
            write(tag("p", *troubles, link("See why", "ingestion"), *problems, style="notice warning"))


def require_compared(data: Data) -> bool:
    """Whether the warehouse has tasks, costs and incidents. An empty list of them would read as good news."""
    if not data.compared:
        notice(
            "An earlier release wrote this warehouse, so it has no incidents, tasks or costs yet. The next ingest adds "
            "them, and so does `losswatch detect` with your usual --config, which needs none of the logs.",
            "info",
        )
    return data.compared


def show_no_runs(data: Data | None, location: str, sources: Sequence[str]) -> None:
    st.header("No runs yet", anchor=False)
    if data:
        show_troubles(data)
    if sources:
        st.text(f"No training run was found in {', '.join(sources)}. This page will update by itself when one appears.")
    else:
        st.text(
            f"The warehouse at {location} holds no training run." if data else f"There is no warehouse at {location}."
        )
        st.markdown("Fill it from a folder of logs, and this page will update by itself:")
        st.code("losswatch ingest PATH... --warehouse DIR", language=None)
        st.markdown("Or look at logs without keeping anything:")
        st.code("losswatch dashboard PATH...", language=None)
    if data:
        write(link("See which files were skipped, and why", "ingestion", "button"))
