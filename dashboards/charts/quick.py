"""A chart of any query's result."""

from collections import defaultdict
from itertools import count

import pyarrow as pa

from .style import BLUE, CANVAS, NUMBER_LABELS, SERIES, Spec

MARKS = {"Line": "line", "Points": "circle", "Bars": "bar"}


def quick_chart(result: pa.Table, mark: str, x: str, y: str, colour: str | None) -> Spec:
    """Columns are renamed, because Vega reads dots and brackets in a field's name as a path."""
    columns = {"x": x, "y": y} | ({"color": colour} if colour else {})
    encoding: Spec = {
        channel: {"field": channel, "title": column, "type": _measure(result[column].type)}
        for channel, column in columns.items()
    }
    drawn = {channel: _drawable(result[column]) for channel, column in columns.items()}
    if mark == "Bars":
        # Each row is a bar of its own. Vega would stack those that share an x, and so add them up.
        seen: defaultdict[object, count[int]] = defaultdict(count)
        drawn["place"] = pa.array([next(seen[across]) for across in result[x].to_pylist()], pa.int32())
        if encoding["x"]["type"] == "temporal":
            drawn["x"] = result[x].cast(pa.string())
        encoding["x"] |= {"type": "ordinal", "axis": {"labelOverlap": True}}
        encoding["y"]["stack"] = None
        encoding["xOffset"] = {"field": "place", "type": "ordinal"}
    for channel in (encoding["x"], encoding["y"]):
        if channel["type"] == "quantitative":
            channel |= {
                "scale": {"zero": mark == "Bars" and channel is encoding["y"]},
                "axis": {"labelExpr": NUMBER_LABELS},
            }
        elif not is_number(result[channel["title"]].type):
            channel["sort"] = None
    if colour:
        encoding["color"] |= {"type": "nominal", "scale": {"range": SERIES}}
    encoding["tooltip"] = [{"field": channel, "title": f"{channel}: {column}"} for channel, column in columns.items()]
    return {
        "datasets": {"result": pa.table(drawn)},
        "data": {"name": "result"},
        "height": 340,
        "mark": {"type": MARKS[mark], "color": BLUE},
        "encoding": encoding,
        **CANVAS,
    }


def is_number(kind: pa.DataType) -> bool:
    return pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_decimal(kind)


def _measure(kind: pa.DataType) -> str:
    if pa.types.is_timestamp(kind) or pa.types.is_date(kind):
        return "temporal"
    return "quantitative" if is_number(kind) else "nominal"


def _drawable(column: pa.ChunkedArray) -> pa.ChunkedArray:
    return column.cast(pa.float64(), safe=False) if is_number(column.type) else column
