"""The controls of a chart along a run: axis, smoothing, scale, curves and zoom."""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from . import url
from .charts.style import ZOOM, Spec, title_of
from .curves import AXES, Track, Window
from .data import Data

_SMOOTHING = {"None": 1} | {f"{lines} lines": lines for lines in (3, 5, 11, 25, 51, 101)}


def scale_controls(data: Data, run_ids: Sequence[str]) -> tuple[str, int, bool]:
    """The axis, the lines to smooth over, and whether losses get a log scale. A zoom keeps its steps on a new axis."""

    def same_zoom(new_axis: str) -> dict[str, str | None]:
        if not (window := _parse(url.value("zoom"))):
            return {"zoom": url.value("zoom") or None}
        ends = [end for run_id in run_ids for end in Track(data, run_id, axis).same_stretch(window, new_axis)]
        return {"zoom": _spell(ends) if len(set(ends)) > 1 else None}

    axis = url.one("Axis", "axis", list(AXES), "Steps", st.segmented_control, also=same_zoom)
    smoothing = url.one("Smoothing", "smoothing", list(_SMOOTHING), "None", width=110)
    return axis, _SMOOTHING[smoothing], url.switch("Log scale", "log", True)


def choose_curves(label: str, available: Iterable[str], **looks: Any) -> list[str]:
    curves = {title_of(curve): curve for curve in available}
    return [curves[title] for title in url.many(label, "curve", list(curves), **looks) if title in curves]


def zoom_buttons(whole: Window, evidence: Window, label: str = "Finding") -> Window:
    """The stretch to show: the one in the URL, or else `evidence`. Offers the ways out of it."""
    asked = url.value("zoom")
    window = whole if asked == "all" else _parse(asked)
    if not window or window[0] >= whole[1] or window[1] <= whole[0]:
        if asked:
            url.remark("The zoom in the link is no stretch of these curves, so it is left out.")
        window = evidence
    if window != whole:
        st.button("Whole run", icon=":material/zoom_out:", on_click=partial(url.change, zoom="all"))
    if evidence not in (window, whole):
        st.button(label, icon=":material/zoom_in:", on_click=partial(url.change, zoom=None))
    return window


def zoomable(charts: Sequence[Spec], view: str) -> None:
    """Draws charts whose selection becomes the zoom. Another `view` begins with nothing selected."""
    stack = st.container(gap=None)
    for number, chart in enumerate(charts):
        key = f"chart:{view}:{st.session_state.get('zooms', 0)}:{number}"
        selectable = any("params" in layer for layer in chart["layer"])
        stack.vega_lite_chart(chart, key=key, on_select=partial(_zoom_to_selection, key) if selectable else "ignore")


def _zoom_to_selection(key: str) -> None:
    if ends := st.session_state[key].selection[ZOOM].get("along"):
        # The browser remembers a chart's selection by its key, and would bring it back with Back.
        st.session_state["zooms"] = st.session_state.get("zooms", 0) + 1
        url.change(zoom=_spell(ends))


def _spell(ends: Sequence[float]) -> str:
    return f"{min(ends):.9g}_{max(ends):.9g}"


def _parse(text: str) -> Window | None:
    try:
        low, high = map(float, text.split("_"))
    except ValueError:
        return None
    return (low, high) if low < high and math.isfinite(high - low) else None
