"""The controls of a chart along a run: axis, smoothing, scale and zoom. All of them live in the URL."""

import math
from collections.abc import Sequence
from functools import partial

import streamlit as st

from .charts.style import ZOOM, Spec
from .curves import AXES, Window

_SMOOTHING = {"None": 1} | {f"{lines} lines": lines for lines in (3, 5, 11, 25, 51, 101)}


def scale_controls() -> tuple[str, int, bool]:
    """The axis, the lines to smooth over, and whether losses get a log scale."""
    axis = st.segmented_control(
        "Axis",
        list(AXES),
        default="Steps",
        required=True,
        key="axis",
        size="large",
        bind="query-params",
        on_change=_zoom_to,
    )
    smoothing = st.selectbox("Smoothing", list(_SMOOTHING), key="smoothing", bind="query-params", width=110)
    return axis, _SMOOTHING[smoothing], st.toggle("Log scale", True, key="log", bind="query-params")


def zoom_buttons(whole: Window, finding: Window) -> Window:
    """The stretch to show: the one in the URL, or else `finding`. Offers the ways out of it."""
    asked = st.query_params.get("zoom", "")
    window = whole if asked == "all" else _parse(asked) or finding
    if window != whole:
        st.button("Whole run", icon=":material/zoom_out:", on_click=_zoom_to, args=("all",))
    if finding not in (window, whole):
        st.button("Finding", icon=":material/zoom_in:", on_click=_zoom_to)
    return window


def zoomable(charts: Sequence[Spec], view: str) -> None:
    """Draws charts whose selection becomes the zoom. Another `view` begins with nothing selected."""
    stack = st.container(gap=None)
    for number, chart in enumerate(charts):
        key = f"chart:{view}:{number}"
        selectable = any("params" in layer for layer in chart["layer"])
        stack.vega_lite_chart(chart, key=key, on_select=partial(_zoom_to_selection, key) if selectable else "ignore")


def _zoom_to_selection(key: str) -> None:
    if ends := st.session_state[key].selection[ZOOM].get("along"):
        _zoom_to(f"{min(ends):.9g}_{max(ends):.9g}")


def _zoom_to(window: str | None = None) -> None:
    if window:
        st.query_params["zoom"] = window
    else:
        st.query_params.pop("zoom", None)


def _parse(text: str) -> Window | None:
    try:
        low, high = map(float, text.split("_"))
    except ValueError:
        return None
    return (low, high) if low < high and math.isfinite(high - low) else None
