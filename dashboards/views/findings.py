"""Findings: what needs attention, the new and the severe first."""

import streamlit as st

from losswatch.analysis.records import Record
from losswatch.display import counted
from losswatch.severity import WORST_FIRST

from .. import url
from ..cards import describe, describe_incident
from ..charts.sparkline import sparkline
from ..curves import curves_of_findings
from ..data import Data
from ..filters import finding_filters
from ..findings import load_findings
from ..links import link, page_number, show_pages
from ..notes import acknowledge_button
from ..text import facts, tag, write
from ..troubles import load_counts, show_troubles

_PER_PAGE = 10


def show(data: Data) -> None:
    st.header("Findings", anchor=False)
    counts = load_counts(data)
    still_open = ", ".join(f"{counts[severity]:,} {severity}" for severity in WORST_FIRST)
    write(
        facts(
            f"Open: {still_open}",
            counted(counts["runs"], "run"),
            counts["running"] and f"{counts['running']:,} running",
        )
    )
    show_troubles(data)
    with st.container():
        incident = _show_incident(data, url.value("incident"))
    filters = finding_filters(counts, incident)
    findings = load_findings(data, **filters, limit=_PER_PAGE)
    if not findings:
        st.success("No finding passes these filters.", icon=":material/check:")
        return
    total = findings[0]["total"]
    if (page := page_number(total, _PER_PAGE)) > 1:
        findings = load_findings(data, **filters, limit=_PER_PAGE, offset=(page - 1) * _PER_PAGE)
    _show_cards(data, findings)
    show_pages(page, total, _PER_PAGE, "finding")


def _show_incident(data: Data, incident_id: str) -> str:
    """Gives back the id, or '' if there is no such incident."""
    if not incident_id:
        return ""
    if not (incidents := data.rows("incidents", incidents=[incident_id])):
        url.remark("The incident in that link is gone, so all findings are shown.")
        return ""
    advice = incidents[0]["advice"]
    write(describe_incident(incidents[0], advice and tag("p", tag("b", "What to do: "), advice)))
    with st.container(horizontal=True, vertical_alignment="center"):
        write(link("All findings", "findings", "button"), width="content")
        acknowledge_button(data, load_findings(data, incident=incident_id), incident_id, "Acknowledge the incident")
    return incident_id


def _show_cards(data: Data, findings: list[Record]) -> None:
    curves = curves_of_findings(data, [finding["finding_id"] for finding in findings])
    for finding in findings:
        key = finding["finding_id"]
        text, chart = st.container(border=True).columns([9, 4], gap="medium")
        with text:
            describe(finding, with_run=True)
            with st.container(horizontal=True, vertical_alignment="center"):
                write(link("Show evidence", "run", "button", run=finding["run_id"], finding=key), width="content")
                acknowledge_button(data, [finding], f"finding:{key}")
        if curves[key]:
            chart.image(sparkline(finding, curves[key]), width=380)
