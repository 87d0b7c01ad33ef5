"""Run: one run's curves, and the evidence for the finding that is chosen."""

import streamlit as st

from losswatch.analysis.records import Record, shipped_records
from losswatch.analysis.story import lineage
from losswatch.display import counted, short_path

from ..cards import acknowledge_button, describe, headline
from ..data import Data
from ..evidence import show_changes, show_lines
from ..findings import load_findings
from ..links import choose, link
from ..run_chart import show_curves
from ..text import facts, notice, words, write

_MOST_LISTED = 6


def show(data: Data) -> None:
    names = {row["run_id"]: row["name"] for row in data.rows("run_names")}
    run_id = st.query_params.setdefault("run", next(iter(names)))
    if run_id not in names and (heirs := data.rows("former_run", run=run_id)):
        run_id = st.query_params["run"] = heirs[0]["run_id"]
    left, right = st.columns(2)
    with left:
        choose("Run", "run", names, resets=["finding", "zoom"], placeholder="Choose a run")
    if run_id not in names:
        notice("This warehouse has no run with the id in that link. It may have been forgotten.")
        return
    (run,) = data.rows("run", run=run_id)
    findings = {finding["finding_id"]: finding for finding in load_findings(data, run=run_id)}
    with right:
        labels = {key: f"{headline(finding)} ({finding['severity']})" for key, finding in findings.items()}
        prompt = f"Choose among {counted(len(labels), 'finding')}" if labels else "This run has no findings"
        choose("Finding", "finding", labels, resets=["zoom"], placeholder=prompt, disabled=not labels)
    _summarise(run)
    _show_lineage(data, run_id)

    finding = findings.get(st.query_params.get("finding", ""))
    if finding:
        with st.container(border=True, horizontal=True, wrap=False):
            describe(finding, with_run=False)
            acknowledge_button(data, finding)
    elif "finding" in st.query_params:
        notice("The finding in that link is gone: with more of the run to go by, it no longer holds.", "info")

    # A crash or a bad setting shows in the text, and anything else in the curves.
    lines_first = finding and finding["kind"] in ("crash", "config")
    if finding and lines_first:
        show_lines(data, finding)
    charts, changes = st.columns([5, 2], gap="medium")
    with charts:
        show_curves(data, run, finding)
    with changes:
        if findings and not finding:
            _list(list(findings.values()))
        show_changes(data, run, finding)
    if finding and not lines_first:
        show_lines(data, finding)
    st.subheader("Attempts", anchor=False)
    st.dataframe(data.table("attempts", run=run_id), hide_index=True, placeholder="")


def _list(findings: list[Record]) -> None:
    st.subheader("Findings", anchor=False)
    for finding in findings[:_MOST_LISTED]:
        label = f"{finding['severity'].capitalize()} · {headline(finding)}"
        link(label, "run", run=finding["run_id"], finding=finding["finding_id"])
    if len(findings) > _MOST_LISTED:
        st.caption(f"And {len(findings) - _MOST_LISTED:,} more in the list at the top.")


def _show_lineage(data: Data, run_id: str) -> None:
    with data.cursor() as cursor:
        relatives = shipped_records(cursor, "story/relatives", run=run_id)
    if relatives:
        with st.container(horizontal=True, vertical_alignment="center"):
            write(facts(*lineage(relatives)))
            if relatives[0]["relation"] == "parent":
                link("Open the parent", "run", run=relatives[0]["run_id"])


def _summarise(run: Record) -> None:
    write(
        facts(
            " ".join(filter(None, [run["toolkit"], run["version"]])),
            "status unknown" if run["status"] == "unknown" else words(run["status"]),
            run["last_step"] and counted(run["last_step"], "step"),
            counted(run["attempts"], "attempt"),
            run["hours"]
            and (f"{run['hours']:,.1f} hours" if run["hours"] >= 1 else f"{run['hours'] * 60:.1f} minutes"),
            run["best_step"] is not None
            and f"best {run['best_metric']} {run['best_value']:.4g} at step {run['best_step']:,}",
            run["loss_unit"] and f"loss in nats per {run['loss_unit']}",
            short_path(run["path"]),
        )
    )
