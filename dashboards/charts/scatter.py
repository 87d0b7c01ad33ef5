"""Every batch change against what loss did next."""

import pyarrow as pa

from .style import BLUE, CANVAS, VERMILION, Spec, quantity, tooltip

PICK = "pick"
_OUTCOMES = ["Loss finding", "Nothing stood out"]


def batch_scatter(changes: pa.Table, measure: str) -> Spec:
    """Clicking a point makes the selection `PICK`."""
    outcome = {"field": "outcome", "type": "nominal", "legend": {"title": None, "orient": "top"}}
    x = quantity("factor", "Tokens per update after the change, as a multiple of before", log=True, tickCount=10)
    y = quantity("percent", f"Change in {measure.lower()} (%)")
    x["scale"] |= {"base": 2, "padding": 24}
    y["scale"] |= {"padding": 16}
    points = {
        "params": [{"name": PICK, "select": {"type": "point", "fields": ["run_id", "finding_id"]}}],
        "mark": {"type": "point", "filled": True, "size": 90, "opacity": 0.8, "cursor": "pointer"},
        "encoding": {
            "x": x,
            "y": y,
            "color": {**outcome, "scale": {"domain": _OUTCOMES, "range": [VERMILION, BLUE]}},
            "shape": {**outcome, "scale": {"domain": _OUTCOMES, "range": ["triangle-up", "circle"]}},
            "tooltip": tooltip(name="Run", step="Step", change="Change", percent="Loss (%)", outcome="Outcome"),
        },
    }
    rule = {"data": {"values": [{}]}, "mark": {"type": "rule", "color": "gray", "strokeDash": [3, 3]}}
    unchanged = [
        rule | {"encoding": {axis: {"datum": at, "type": "quantitative"}}} for axis, at in (("x", 1), ("y", 0))
    ]
    return {
        "datasets": {"changes": changes},
        "data": {"name": "changes"},
        "height": 380,
        "layer": [*unchanged, points],
        **CANVAS,
    }
