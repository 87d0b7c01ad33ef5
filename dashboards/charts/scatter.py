"""Every batch change against what loss did next."""

import pyarrow as pa

from .style import CANVAS, GREEN, GREY, NOT_FINITE, ORANGE, VERMILION, Spec, quantity, tooltip

OUTCOMES = ["Harmed", "Helped", "Swings", "Nothing stood out"]
_SHAPES = ["triangle-up", "triangle-down", "diamond", "circle"]


def batch_scatter(changes: pa.Table, measure: str) -> Spec:
    """Each point is a link. A change with no `percent` led to NaN, and is a cross at the top."""
    outcome = {"field": "outcome", "type": "nominal", "legend": {"title": None, "orient": "top"}}
    x = quantity("factor", "Tokens per update after the change, as a multiple of before", log=True, tickCount=10)
    y = quantity("percent", f"Change in {measure.lower()} (%)" + NOT_FINITE * (changes["percent"].null_count > 0))
    x["scale"] |= {"base": 2, "padding": 24}
    y["scale"] |= {"padding": 28}
    mark = {"type": "point", "filled": True, "size": 90, "opacity": 0.85, "cursor": "pointer"}
    shared = {"x": x, "href": {"field": "link"}}
    told = {"name": "Run", "step": "Step", "change": "Change", "outcome": "Outcome"}
    points = {
        "mark": mark,
        "encoding": shared
        | {
            "y": y,
            "color": {**outcome, "scale": {"domain": OUTCOMES, "range": [VERMILION, GREEN, ORANGE, GREY]}},
            "shape": {**outcome, "scale": {"domain": OUTCOMES, "range": _SHAPES}},
            "tooltip": tooltip(**told, loss="Loss", percent="Moved by (%)"),
        },
    }
    diverged = {
        "transform": [{"filter": "!isValid(datum.percent)"}],
        "mark": mark | {"shape": "cross", "angle": 45, "color": VERMILION, "y": 8},
        "encoding": shared | {"tooltip": tooltip(**told)},
    }
    rule = {"data": {"values": [{}]}, "mark": {"type": "rule", "color": "gray", "strokeDash": [3, 3]}}
    unchanged = [
        rule | {"encoding": {axis: {"datum": at, "type": "quantitative"}}} for axis, at in (("x", 1), ("y", 0))
    ]
    return {
        "datasets": {"changes": changes.select([*told, "loss", "factor", "percent", "link"])},
        "data": {"name": "changes"},
        "height": 380,
        "layer": [*unchanged, points, diverged],
        **CANVAS,
    }
