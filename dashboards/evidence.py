"""What stands beside a run's curves: the settings that changed, and the log's own lines."""

from itertools import groupby
from operator import itemgetter

import streamlit as st

from losswatch.analysis.records import Record
from losswatch.display import counted, short_path

from . import url
from .data import Data
from .log_lines import NoLinesError, lines_around
from .text import Html, facts, notice, tag, write

_MOST_CHANGES = 300
_REACHES = ["6", "25", "100"]


def show_changes(data: Data, run: Record, finding: Record | None, step: int | None) -> list[Record]:
    """Shows and returns the changes at `step`, or else at the finding's steps, or else all of the run's."""
    steps = None if step is None else [step]
    if step is None and finding and finding["step"] is not None and finding["kind"] != "config":
        steps = finding["steps"] or [finding["step"]]
    changes = data.rows("changes", run=run["run_id"], steps=steps)
    st.subheader("What changed up to there" if steps else "What changed in this run", anchor=False)
    if not changes:
        st.caption("No setting changed, and no change of batch or learning rate was measured.")
    with st.container(height=700 if len(changes) > 14 else "content", border=False):
        for (at, earlier), group in groupby(changes[:_MOST_CHANGES], itemgetter("step", "steps_earlier")):
            heading = tag("b", f"Step {at:,}" if at is not None else "Step unknown")
            distance = tag("span", f", {counted(earlier, 'step')} earlier", style="quiet") if earlier else None
            write(heading, distance, *map(_change, group))
    if len(changes) > _MOST_CHANGES:
        st.caption(f"The first {_MOST_CHANGES} of {len(changes):,}. The table `changes` has them all.")
    return changes


def show_lines(data: Data, finding: Record) -> None:
    """`finding` can be any row with `run_id`, `path` and `line`."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.subheader("Log lines", anchor=False)
        reach = int(url.one("Lines on each side", "lines", _REACHES, _REACHES[0], st.segmented_control))
    place = facts(finding["path"] and short_path(finding["path"]), finding["line"] and f"line {finding['line']}")
    try:
        lines = lines_around(data, finding, reach)
    except NoLinesError as error:
        write(place)
        notice(str(error), "info")
        return
    rows = (
        tag(
            "div",
            tag("span", number, style="number"),
            tag("span", text),
            style="marked" if number == finding["line"] else "",
        )
        for number, text in lines.items()
    )
    write(place, tag("section", *rows, style="log"))


def _change(change: Record) -> Html:
    before, after = (tag("i", "unset") if change[side] is None else change[side] for side in ("before", "after"))
    name = tag("span", change["key"], " (measured)" if change["origin"] == "measured" else None, style="quiet")
    return tag("div", name, tag("span", before, " → ", tag("b", after)), style="change")
