"""Run: one run's curves, and the evidence for the finding or the step that is chosen."""

import streamlit as st

from losswatch.analysis.records import Record
from losswatch.display import counted

from .. import url
from ..cards import describe, headline
from ..data import Data
from ..evidence import show_changes, show_lines
from ..findings import load_findings
from ..links import link
from ..notes import acknowledge_button
from ..run_chart import show_curves
from ..runs import heir_of, run_names, summarise
from ..tables import show_table
from ..text import badge, facts, tag, write

_MOST_LISTED = 6
_NO_RUN = "This warehouse has no run with the id in that link. It may have been forgotten."
_NO_FINDING = "The finding in that link is gone: with more of the run to go by, it no longer holds."


def show(data: Data) -> None:
    names = run_names(data)
    # With no run in the URL it is the latest, which a commit must not replace under the reader.
    if st.session_state.get("latest_run") not in names:
        st.session_state["latest_run"] = next(iter(names))
    url.assume("run", heir_of(data, url.value("run")) or st.session_state["latest_run"])
    left, right = st.columns(2)
    with left:
        run_id = url.one("Run", "run", names, unknown=_NO_RUN, placeholder="Choose a run")
    if not run_id:
        return
    (run,) = data.rows("run", run=run_id)
    findings = {finding["finding_id"]: finding for finding in load_findings(data, run=run_id)}
    with right:
        labels = {
            key: f"{n}. {headline(each)} ({each['severity']})" for n, (key, each) in enumerate(findings.items(), 1)
        }
        prompt = f"Choose among {counted(len(labels), 'finding')}" if labels else "This run has no findings"
        finding = findings.get(url.one("Finding", "finding", labels, unknown=_NO_FINDING, placeholder=prompt))
    write(*summarise(data, run))
    step = url.number("step")

    # A crash or a bad setting shows in the text, and anything else in the curves.
    lines_first = finding and finding["kind"] in ("crash", "config")
    with st.container():
        if finding:
            with st.container(border=True, horizontal=True, wrap=False):
                describe(finding, with_run=False)
                acknowledge_button(data, [finding], finding["finding_id"])
        if finding and lines_first:
            show_lines(data, finding)
    charts, beside = st.columns([5, 2], gap="medium")
    with charts:
        show_curves(data, run, finding, step)
    with beside:
        if findings and not finding:
            _list(list(findings.values()))
        changes = show_changes(data, run, finding, step)
    at_step = [change for change in changes if change["step"] == step and not (finding and finding["step"] == step)]
    with st.container():
        if not lines_first and (shown := next(iter(at_step), finding)):
            show_lines(data, shown)
    st.subheader("Attempts", anchor=False)
    show_table(data.table("attempts", run=run_id), "attempts")


def _list(findings: list[Record]) -> None:
    st.subheader("Findings", anchor=False)
    links = (
        tag("p", badge(each["severity"]), link(headline(each), "run", run=each["run_id"], finding=each["finding_id"]))
        for each in findings[:_MOST_LISTED]
    )
    more = len(findings) - _MOST_LISTED
    write(*links, facts(more > 0 and f"And {more:,} more in the list at the top."))
