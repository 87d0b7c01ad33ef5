"""A finding in words, with the button that acknowledges it."""

from typing import Any

import streamlit as st

from losswatch.analysis.records import Record
from losswatch.errors import LosswatchError

from .data import Data
from .text import facts, notice, tag, words, write

_NEWS = {"again": "happened again", "worse": "got worse"}


def headline(finding: Record) -> str:
    step = f" at step {finding['step']:,}" if finding["step"] is not None else ""
    times = len(finding["steps"] or ())
    return words(finding["kind"]).capitalize() + step + (f" and {times - 1:,} more" if times > 1 else "")


def describe(finding: Record, with_run: bool) -> None:
    marks = [finding["severity"], *(mark for mark in ("new", "acknowledged") if finding[mark])]
    badges = [tag("span", mark.capitalize(), style=f"badge {mark}") for mark in marks]
    aligned, cause = ", ".join(map(words, finding["aligned_with"] or ())), finding["likely_cause"]
    write(
        tag("p", *badges, tag("b", finding["name"] if with_run else headline(finding))),
        tag("p", finding["summary"], style="lead"),
        tag("p", tag("b", "What to do: "), finding["advice"]) if finding["advice"] else None,
        tag("p", tag("b", "Note: "), finding["note"]) if finding["note"] else None,
        facts(
            with_run and headline(finding),
            with_run and finding["toolkit"],
            finding["new"] and _NEWS.get(finding["news"]),
            aligned and f"aligned with {aligned}",
            cause and f"likely cause: {words(cause)}",
            finding["logged_at"] and f"logged {finding['logged_at']:%Y-%m-%d %H:%M}",
        ),
    )


def acknowledge_button(data: Data, finding: Record) -> None:
    key = finding["finding_id"]
    if finding["acknowledged"]:
        if st.button("Reopen", key=f"reopen:{key}", icon=":material/undo:", type="tertiary"):
            _record(data, finding, note=None, withdrawn=True)
        return
    popover = st.popover("Acknowledge", icon=":material/check:", type="tertiary", key=f"popover:{key}")
    with popover, st.form(f"form:{key}", border=False, width=380):
        note = st.text_input("Note", key=f"note:{key}", max_chars=1000, placeholder="Why it needs no more attention")
        st.caption(
            "Kept only until this dashboard stops. Start it with `--warehouse DIR` to keep notes."
            if data.temporary
            else "It leaves the list and raises no alert, unless it happens again or gets worse."
        )
        if st.form_submit_button("Save", key=f"save:{key}", type="primary"):
            _record(data, finding, note=note.strip() or None)


def _record(data: Data, finding: Record, **change: Any) -> None:
    try:
        data.acknowledge(finding, **change)
    except LosswatchError as error:
        notice(str(error), "critical")
    else:
        st.rerun()
