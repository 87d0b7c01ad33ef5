"""The scores of a task's runs, by the value of one setting."""

import re
from collections.abc import Sequence

from losswatch.analysis.records import Record

from .style import BLUE, CANVAS, Spec, quantity, tooltip

_NUMBER = re.compile(r"\d+(\.\d+)?(e[-+]?\d+)?")


def scores_by_value(runs: Sequence[Record], setting: str, metric: str) -> Spec:
    """Each point is a link to its run. Runs that are still training are left out, since they may yet rise."""
    points = [
        {"name": run["name"], "setting": value, "value": run["best_value"], "link": f"run?run={run['run_id']}"}
        for run in runs
        if (value := run["settings"].get(setting)) and run["status"] != "running"
    ]
    order = sorted({point["setting"] for point in points}, key=_by_size)
    across = {"title": None, "labelAngle": 0, "labelOverlap": True}
    return {
        "data": {"values": points},
        "height": 180,
        "mark": {"type": "circle", "color": BLUE, "size": 70, "opacity": 0.7, "cursor": "pointer"},
        "encoding": {
            "x": {"field": "setting", "type": "nominal", "scale": {"domain": order}, "axis": across},
            "y": quantity("value", metric, tickCount=4),
            "href": {"field": "link"},
            "tooltip": tooltip(name="Run", setting="Value", value="Score"),
        },
        **CANVAS,
    }


def _by_size(value: str) -> tuple[float, str]:
    number = _NUMBER.match(value)
    return float(number[0]) if number else 0, value
