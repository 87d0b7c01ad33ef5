"""The small chart beside a finding: what moved, and under it what moved with it."""

import pyarrow as pa
import pyarrow.compute as pc

from ..data import Row
from .style import BLUE, GREEN, SEVERITIES, VERMILION, Spec, heading, quantity, spans_decades, title_of

_MOST_RULES = 40


def sparkline(points: pa.Table, finding: Row) -> Spec:
    """`points` are one finding's rows of `finding_curves`."""
    steps = (finding["steps"] or [finding["step"]])[:_MOST_RULES]
    rules = {
        "data": {"values": [{"step": step} for step in steps]},
        "mark": {"type": "rule", "color": SEVERITIES[finding["severity"]], "strokeWidth": 1.5},
    }
    curves = points["curve"].unique().to_pylist()
    panels = []
    for curve, colour in zip(curves, (BLUE, GREEN), strict=False):
        own = points.filter(pc.field("curve") == curve)
        low, high = pc.min_max(own["value"]).as_py().values()
        log = spans_decades(curve) and bool(low) and 0 < 10 * low < high
        line = {
            "mark": {
                "type": "line",
                "color": colour,
                "strokeWidth": 1.5,
                "strokeJoin": "round",
                "point": len(own) < 25 and {"size": 14, "color": colour},
            },
            "encoding": {
                "y": quantity("value", log=log, tickCount=2, minExtent=44, labelFontSize=11, labelOverlap="greedy"),
                "detail": {"field": "superseded"},
                "opacity": {"condition": {"test": "datum.superseded", "value": 0.35}, "value": 1},
            },
        }
        broken = {
            "transform": [{"filter": "!isValid(datum.value)"}],
            "mark": {"type": "point", "shape": "cross", "angle": 45, "filled": True, "color": VERMILION, "y": 4},
        }
        panels.append(
            {
                "data": {"values": own.select(["step", "value", "superseded"]).to_pylist()},
                "title": heading(f"{title_of(curve)} by step", 11),
                "height": 84 if len(curves) == 1 else 44,
                "encoding": {"x": quantity("step", tickCount=4, labels=curve == curves[-1], labelFontSize=11)},
                "layer": [rules, line, *([broken] if own["value"].null_count else [])],
            }
        )
    return {
        "vconcat": panels,
        "spacing": 4,
        "autosize": {"type": "fit-x", "contains": "padding"},
        "resolve": {"scale": {"x": "shared"}},
    }
