"""A chart of any query's result."""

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
    for channel in (encoding["x"], encoding["y"]):
        if channel["type"] == "quantitative":
            channel |= {
                "scale": {"zero": mark == "Bars" and channel is encoding["y"]},
                "axis": {"labelExpr": NUMBER_LABELS},
            }
        else:
            channel["sort"] = None
    if colour:
        encoding["color"] |= {"type": "nominal", "scale": {"range": SERIES}}
    encoding["tooltip"] = [{"field": channel, "title": f"{channel}: {column}"} for channel, column in columns.items()]
    return {
        "datasets": {"result": pa.table({channel: _drawable(result[column]) for channel, column in columns.items()})},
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
