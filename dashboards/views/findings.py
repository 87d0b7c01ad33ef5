"""Findings: what needs attention, the new and the severe first."""

import streamlit as st

from losswatch.analysis.records import Record
from losswatch.display import counted
from losswatch.severity import WORST_FIRST

from ..cards import acknowledge_button, describe
from ..charts.sparkline import sparkline
from ..curves import curves_of_findings
from ..data import Data
from ..filters import finding_filters
from ..findings import load_findings
from ..links import link
from ..text import ago, facts, notice, write

_PER_PAGE = 10


def show(data: Data) -> None:
    (overview,) = data.rows("overview")
    _status(data, overview)
    filters = finding_filters(overview)
    first = load_findings(data, **filters, limit=_PER_PAGE)
    if not first:
        st.success("No finding passes these filters.", icon=":material/check:")
        return
    listing, total = st.container(), first[0]["total"]
    with st.container(horizontal=True, vertical_alignment="center"):
        page = st.pagination(-(-total // _PER_PAGE), key="page", bind="query-params", on_change="rerun")
        skipped = (page - 1) * _PER_PAGE
        st.caption(f"{skipped + 1:,} to {min(skipped + _PER_PAGE, total):,} of {counted(total, 'finding')}")
    findings = load_findings(data, **filters, limit=_PER_PAGE, offset=skipped) if skipped else first
    curves = curves_of_findings(data, [finding["finding_id"] for finding in findings])
    for finding in findings:
        text, chart = listing.container(border=True).columns([9, 4], gap="medium")
        with text:
            describe(finding, with_run=True)
            with st.container(horizontal=True, vertical_alignment="center"):
                link(
                    "Show evidence",
                    "run",
                    ":material/monitoring:",
                    run=finding["run_id"],
                    finding=finding["finding_id"],
                )
                acknowledge_button(data, finding)
        if points := curves[finding["finding_id"]]:
            chart.image(sparkline(finding, points), width=380)


def _status(data: Data, overview: Record) -> None:
    st.header("Findings", anchor=False)
    ingested, night = data.snapshot.committed_at, overview["last_night"]
    write(
        facts(
            "Open: " + ", ".join(f"{overview[severity]:,} {severity}" for severity in WORST_FIRST),
            counted(overview["runs"], "run") + (f", {overview['running']:,} running" if overview["running"] else ""),
            ingested and f"last ingested {ago(ingested)}",
        )
    )
    troubles = [f"{counted(overview['failed_files'], 'file')} could not be read."] if overview["failed_files"] else []
    if night and night["status"] != "ok":
        outcome = "failed" if night["status"] == "failed" else "partly failed"
        troubles.append(f"The last nightly job {outcome}, {ago(night['started_at'])}.")
    if troubles:
        with st.container(horizontal=True, vertical_alignment="center"):
            notice(" ".join(troubles))
            link("See why", "ingestion")
