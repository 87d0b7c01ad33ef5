"""Several runs on one chart for each curve."""

from collections.abc import Mapping, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from .style import DASHES, SERIES, ZOOM_SELECTION, Spec, heading, quantity, spans_decades, stacked, title_of, tooltip


def overlay(
    runs: Mapping[str, pa.Table], curves: Sequence[str], axis: str, window: tuple[float, float], log: bool
) -> Spec:
    """`runs` has the points of each run by its name. Steps that a resume threw away are left out."""
    points = pa.concat_tables(own.append_column("run", pa.repeat(name, len(own))) for name, own in runs.items())
    points = points.set_column(
        points.column_names.index("value"), "value", pc.coalesce(points["smoothed"], points["value"])
    )
    datasets = {
        f"curve{number}": points.filter((pc.field("curve") == curve) & ~pc.field("superseded"))
        for number, curve in enumerate(curves)
    }
    legend = {
        "title": None,
        "orient": "top",
        "columns": 3,
        "labelLimit": 380,
        "symbolType": "stroke",
        "symbolSize": 500,
        "symbolStrokeWidth": 2.5,
    }
    run = {"field": "run", "type": "nominal", "legend": legend}
    colour = {**run, "scale": {"domain": list(runs), "range": SERIES}}
    panels = []
    for (dataset, own), curve in zip(datasets.items(), curves, strict=True):
        logarithmic = log and spans_decades(curve) and (pc.min(own["value"]).as_py() or 0) > 0
        line = {
            "mark": {"type": "line", "strokeWidth": 1.7, "strokeJoin": "round"},
            "encoding": {"color": colour, "strokeDash": {**run, "scale": {"domain": list(runs), "range": DASHES}}},
        }
        dots = {
            "params": [ZOOM_SELECTION],
            "mark": {
                "type": "circle",
                "size": 22,
                "stroke": "transparent",
                "strokeWidth": 12,
                "opacity": 1 if len(own) < 100 else 0.01,
            },
            "encoding": {
                "fill": {**colour, "legend": None},
                "tooltip": tooltip(run="Run", value=title_of(curve), step="Step"),
            },
        }
        y = quantity("value", log=logarithmic, tickCount=5, minExtent=50, labelOverlap="greedy")
        panels.append(
            {
                "data": {"name": dataset},
                "title": heading(title_of(curve)),
                "height": 190,
                "encoding": {"y": y},
                "layer": [line, dots],
            }
        )
    return {"datasets": datasets, **stacked(panels, axis, window, labelled=panels)}
