"""The Run page's chart with its controls: axis, curves, scale, smoothing and zoom."""

from collections.abc import Mapping

import streamlit as st

from losswatch.analysis.curves import best_validation_loss
from losswatch.analysis.records import Record

from .charts.stack import stack
from .charts.style import title_of
from .controls import scale_controls, zoom_buttons, zoomable
from .curves import AXES, Track, curves_of_findings
from .data import Data


def show_curves(data: Data, run: Record, finding: Record | None) -> None:
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    with controls:
        axis, smoothing, log = scale_controls()
    track = Track(data, run["run_id"], axis)
    available = track.contents()
    if not available:
        st.info(
            "This run logged no progress and no score."
            if axis == "Steps"
            else f"This run's log does not give its {axis.lower()}."
        )
        return
    key = finding and finding["finding_id"]
    moved = [curve for _, curve in curves_of_findings(data, [key])[key]] if key else []
    usual = _usual_curves(available, run, moved)
    with controls.popover("Curves"):
        curves = (
            st.multiselect(
                "Curves to show",
                list(available),
                format_func=title_of,
                placeholder="The usual ones",
                key="curve",
                bind="query-params",
                width=360,
            )
            or usual
        )

    marks = track.marks()
    whole = track.extent(marks)
    around = track.window_around(
        [mark for mark in marks if key and mark["finding_id"] == key], next(iter(moved), None), whole
    )
    with controls:
        window = zoom_buttons(whole, around)

    points = track.points(curves, window, smoothing)
    zoomable(stack(points, curves, marks, key or None, AXES[axis], window, log), f"{run['run_id']}:{window}")
    total = sum(points.group_by("curve").aggregate([("available", "max")])["available_max"].to_pylist())
    st.caption(
        "Drag across a chart to zoom. "
        + (f"Showing the highs and lows of {total:,} points. " if total > len(points) else "Every point is shown. ")
        + ("Faint lines are steps that a resume threw away." if any(points["superseded"].to_pylist()) else "")
    )


def _usual_curves(available: Mapping[str, Record], run: Record, moved: list[str]) -> list[str]:
    """What moved in the chosen finding, and then of each group the first curve that the run has."""
    groups = [
        ["loss"],
        best_validation_loss(available.values()),
        [f"validation {run['best_metric']}"],
        ["tokens_per_update", "sentences_per_update"],
        ["lr"],
        ["tgt_tok_s", "src_tok_s"],
        ["grad_norm"],
    ]
    groups = [[curve] for curve in moved] + groups
    firsts = (next((curve for curve in group if curve in available), None) for group in groups)
    return list(dict.fromkeys(filter(None, firsts))) or list(available)
