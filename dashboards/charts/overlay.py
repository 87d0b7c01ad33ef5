"""Several runs on one chart for each curve."""

from collections.abc import Mapping, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from .style import (
    DASHES,
    NOT_FINITE,
    SERIES,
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


def overlay(
    runs: Mapping[str, pa.Table], curves: Sequence[str], axis: str, window: tuple[float, float], log: bool
) -> list[Spec]:
    """`runs` has the points of each run by its name. Steps that a resume threw away are left out."""
    points = pa.concat_tables(own.append_column("run", pa.repeat(name, len(own))) for name, own in runs.items())
    points = points.set_column(
        points.column_names.index("value"), "value", pc.coalesce(points["smoothed"], points["value"])
    )
    looks = {
        channel: {"field": "run", "type": "nominal", "legend": None, "scale": {"domain": list(runs), "range": values}}
        for channel, values in (("color", SERIES), ("strokeDash", DASHES))
    }
    panels = []
    for curve in curves:
        own = points.filter((pc.field("curve") == curve) & ~pc.field("superseded"))
        line: Spec = {
            "mark": {"type": "line", "strokeWidth": 1.7, "strokeJoin": "round"},
            "encoding": looks,
        }
        dots: Spec = {
            "params": [ZOOM_SELECTION],
            "mark": {
                "type": "circle",
                "size": 22,
                "stroke": "transparent",
                "strokeWidth": 12,
                "clip": True,
                "opacity": 1 if len(own) < 100 else 0.01,
            },
            "encoding": {
                "color": looks["color"],
                "tooltip": tooltip(run="Run", value=title_of(curve), step="Step"),
            },
        }
        y = vertical(own["value"].drop_null().to_pylist(), log and spans_decades(curve), ticks=5)
        layers = [layer | {"encoding": layer["encoding"] | {"y": y}} for layer in (line, dots)]
        broken = own["value"].null_count > 0
        panels.append(
            {
                "data": {"values": own},
                "title": heading(title_of(curve) + NOT_FINITE * broken),
                "height": 190,
                "layer": layers + [crosses(looks["color"], run="Run", step="NaN or infinite at step")] * broken,
            }
        )
    return [_legend(list(runs), looks), *stacked(panels, axis, window)]


def _legend(names: Sequence[str], looks: Spec) -> Spec:
    """A line for each run, since names can be too long for Vega's own legend."""
    sample = {"mark": {"type": "rule", "x": 92, "x2": 132, "strokeWidth": 2.5}, "encoding": looks}
    axis = {
        "title": None,
        "grid": False,
        "labelAlign": "left",
        "labelPadding": -142,
        "labelLimit": 0,
        "labelOverlap": False,
        "labelFontSize": 13,
    }
    return {
        "data": {"values": [{"run": name} for name in names]},
        "encoding": {"y": {"field": "run", "type": "nominal", "sort": None, "axis": axis}},
        "layer": [sample],
        "height": 20 * len(names),
        "autosize": {"type": "none"},
        "padding": {"bottom": 0},
    }
