"""A run's curves, stacked on one axis under a strip of marks, so that a jump and its cause line up."""

from collections.abc import Mapping, Sequence
from itertools import chain, repeat

import pyarrow as pa
import pyarrow.compute as pc

from losswatch.analysis.records import Record

from .backdrops import Backdrop
from .style import (
    BLUE,
    GREEN,
    GREY,
    NOT_FINITE,
    PURPLE,
    SEVERITY_COLOURS,
    VERMILION,
    ZOOM_SELECTION,
    Spec,
    crosses,
    heading,
    spans_decades,
    stacked,
    title_of,
    tooltip,
    vertical,
)

_LANES = ["Linked step", "Findings", "Changes", "Restarts", "Best checkpoint"]
_COLOURS = {**SEVERITY_COLOURS, "change": PURPLE, "restart": GREY, "best": GREEN, "linked": BLUE}
_STAR = "M0,-1.3L.3,-.4L1.25,-.4L.5,.15L.75,1.05L0,.5L-.75,1.05L-.5,.15L-1.25,-.4L-.3,-.4Z"
_SHAPES = ["diamond", "triangle-up", "circle", "square", "triangle-right", _STAR, "triangle-down"]
_LOOK = {"field": "look", "type": "nominal", "legend": None}
_COLOUR = {**_LOOK, "scale": {"domain": list(_COLOURS), "range": list(_COLOURS.values())}}
_MOST_DOTS = 50
_MOST_RULES = 40


def stack(
    points: pa.Table,
    curves: Sequence[str],
    marks: Sequence[Record],
    own: Sequence[Record],
    backdrops: Mapping[str, Sequence[Backdrop]],
    axis: str,
    window: tuple[float, float],
    log: bool,
) -> list[Spec]:
    """`own` are the marks to stress. Dragging across any panel makes the selection `ZOOM`."""
    shown = [mark for mark in marks if mark["look"] != "end" and window[0] <= mark["along"] <= window[1]]
    shown.sort(key=lambda mark: (mark in own, mark["look"] == "critical", mark["look"] == "warning"))  # last is on top
    rules = [
        {"along": mark["along"], "look": mark["look"], "chosen": mark in own}
        for mark in shown
        if mark in own or (len(shown) <= _MOST_RULES and mark["look"] != "info")
    ]
    behind = [_rules(rules)]
    if any(mark["look"] == "end" for mark in own) and len(own) == 2:
        behind.insert(0, _band(own))
    panels = [
        _panel(
            points.filter(pc.field("curve") == curve),
            curve,
            behind,
            backdrops.get(curve, ()),
            log and spans_decades(curve),
            height,
        )
        for curve, height in zip(curves, chain([130, 104, 104], repeat(60)), strict=False)
    ]
    return stacked([_strip(shown), *panels] if shown else panels, axis, window)


def _strip(marks: Sequence[Record]) -> Spec:
    lanes = [lane for lane in _LANES if any(mark["lane"] == lane for mark in marks)]
    axis = {"title": None, "grid": True, "labelPadding": 6}
    symbols = {
        "mark": {"type": "point", "filled": True, "size": 90, "opacity": 1},
        "encoding": {
            "y": {"field": "lane", "type": "nominal", "scale": {"domain": lanes}, "axis": axis},
            "color": _COLOUR,
            "shape": {**_LOOK, "scale": {"domain": list(_COLOURS), "range": _SHAPES}},
            "tooltip": tooltip(step="Step", label="What"),
        },
    }
    return {"data": {"values": list(marks)}, "height": 17 * len(lanes), "layer": [symbols]}


def _rules(rules: Sequence[Record]) -> Spec:
    return {
        "data": {"values": rules},
        "mark": {
            "type": "rule",
            "strokeWidth": {"expr": "datum.chosen ? 1.5 : 1"},
            "strokeDash": {"expr": "datum.chosen ? [1, 0] : [3, 3]"},
            "opacity": {"expr": "datum.chosen ? 1 : 0.55"},
        },
        "encoding": {"color": _COLOUR},
    }


def _band(ends: Sequence[Record]) -> Spec:
    colour = next(_COLOURS[mark["look"]] for mark in ends if mark["look"] != "end")
    return {
        "data": {"values": [{"along": ends[0]["along"], "until": ends[1]["along"]}]},
        "mark": {"type": "rect", "color": colour, "opacity": 0.1, "clip": True},
        "encoding": {"x2": {"field": "until"}},
    }


def _panel(
    points: pa.Table, curve: str, behind: Sequence[Spec], backdrops: Sequence[Backdrop], log: bool, height: int
) -> Spec:
    values = [*points["value"].drop_null().to_pylist(), *(value for each in backdrops for value in each.values)]
    smoothed = points["smoothed"].null_count < len(points)
    y = vertical(values, log, ticks=4 if height > 100 else 3)
    faint = {"condition": {"test": "datum.superseded", "value": 0.25}}

    def line(field: str, opacity: float) -> Spec:
        return {
            "mark": {
                "type": "line",
                "color": BLUE,
                "strokeWidth": 1.5,
                "strokeJoin": "round",
                "invalid": "break-paths-filter-domains",
            },
            "encoding": {
                "y": y | {"field": field},
                "detail": [{"field": "branch"}, {"field": "superseded"}],
                "opacity": faint | {"value": opacity},
            },
        }

    # On a dense curve the dots are invisible, and only carry the tooltips.
    dots = {
        "params": [ZOOM_SELECTION],
        "mark": {"type": "circle", "color": BLUE, "size": 22, "stroke": "transparent", "strokeWidth": 12, "clip": True},
        "encoding": {
            "y": y,
            "opacity": faint | {"value": 1} if len(points) <= _MOST_DOTS else {"value": 0.01},
            "tooltip": tooltip(
                value=title_of(curve),
                step="Step",
                attempt="Attempt",
                **({"pause": "Includes"} if curve.endswith("tok_s") else {}),
            ),
        },
    }
    layers = [*behind, *(layer for each in backdrops for layer in each.layers)]
    layers += [line("value", 0.35 if smoothed else 1), *([line("smoothed", 1)] if smoothed else []), dots]
    title = title_of(curve) + ("" if len(points) else " (none in this stretch)")
    if points["value"].null_count:
        title += NOT_FINITE
        layers.append(crosses({"value": VERMILION}, step="Step"))
    return {"data": {"values": points}, "title": heading(title), "height": height, "layer": layers}
