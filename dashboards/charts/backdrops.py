"""What is drawn behind a run's curve: its peers, its forecast, and the two levels that a finding compares."""

from collections.abc import Sequence
from typing import NamedTuple

from losswatch.analysis.records import Record

from .style import GREEN, GREY, SEVERITY_COLOURS, Spec, tooltip

_Y = {"field": "value", "type": "quantitative"}
_RANGE = {"y": {"field": "low", "type": "quantitative"}, "y2": {"field": "high"}}


class Backdrop(NamedTuple):
    layers: list[Spec]
    values: list[float]  # what the y axis must hold


def peer_band(rows: Sequence[Record]) -> Backdrop:
    data = {"values": list(rows)}
    layers = [
        {"data": data, "mark": {"type": "area", "color": GREY, "opacity": 0.22, "clip": True}, "encoding": _RANGE},
        {"data": data, "mark": {"type": "line", "color": GREY, "strokeWidth": 1, "clip": True}, "encoding": {"y": _Y}},
    ]
    return Backdrop(layers, [row[end] for row in rows for end in ("low", "high")])


def forecast(expected: Record, latest: float) -> Backdrop:
    """A fan from the best value so far, at the position `latest`, to the interval at the run's end."""
    end = {key: expected[key] for key in ("along", "step", "value", "low", "high")}
    data = {"values": [{"along": latest} | dict.fromkeys(("value", "low", "high"), expected["best_so_far"]), end]}
    looks = {"color": GREEN, "clip": True}
    told = tooltip(value="Forecast", low="80% interval from", high="to", step="Step")
    layers = [
        {"data": data, "mark": {"type": "area", "opacity": 0.2, **looks}, "encoding": _RANGE},
        {"data": data, "mark": {"type": "line", "strokeDash": [4, 3], **looks}, "encoding": {"y": _Y}},
        {
            "data": {"values": [end]},
            "mark": {"type": "circle", "size": 60, **looks},
            "encoding": {"y": _Y, "tooltip": told},
        },
    ]
    return Backdrop(layers, [expected["low"], expected["high"], expected["best_so_far"]])


def levels(finding: Record, along: float, window: tuple[float, float]) -> Backdrop:
    """The finding's `before` and `after` on each side of `along`. They are means, so no single point shows them."""
    reach = (window[1] - window[0]) / 9
    sides = [
        {"along": along + sign * reach, "until": along, "value": finding[side], "label": f"{finding[side]:.3g}"}
        for side, sign in (("before", -1), ("after", 1))
    ]
    looks = {"color": SEVERITY_COLOURS[finding["severity"]], "clip": True}
    label = {"type": "text", "fontWeight": "bold", "fontSize": 12, **looks}
    rule = {"type": "rule", "strokeWidth": 2, **looks}
    layers = [{"data": {"values": sides}, "mark": rule, "encoding": {"y": _Y, "x2": {"field": "until"}}}]
    layers += [
        {"data": {"values": [side]}, "mark": label | place, "encoding": {"y": _Y, "text": {"field": "label"}}}
        for side, place in zip(sides, ({"align": "right", "dx": -4}, {"align": "left", "dx": 4}), strict=True)
    ]
    return Backdrop(layers, [finding["before"], finding["after"]])
