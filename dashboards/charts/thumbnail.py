"""One run's curve as a small picture. Sixty of them appear sooner than one Vega view."""

from base64 import b64encode
from collections.abc import Sequence

from losswatch.analysis.records import Record
from losswatch.report.charts import Axis

from .style import BLUE, VERMILION

_WIDTH, _HEIGHT = 200, 64
# The steep start of a curve is left out of its range, or all that follows would be flat.
_START = 0.1

Range = tuple[float, float]


def value_range(curves: Sequence[Record]) -> Range:
    """Of rows with `steps` and `values`."""
    settled = []
    for curve in curves:
        finite = [value for value in curve["values"] if value is not None]
        settled += finite[int(len(finite) * _START) :]
    return min(settled, default=0), max(settled, default=0)


def thumbnail(curve: Record, values: Range) -> str:
    """A data URL. NaN and infinity are dots at the top."""
    x = Axis(curve["steps"][0], curve["steps"][-1], 2, _WIDTH - 2)
    # The axis is three times as high as the picture, so a curve that leaves the range is cut off and not flattened.
    span = values[1] - values[0]
    y = Axis(values[0] - span, values[1] + span, 2 * _HEIGHT - 9, 9 - _HEIGHT)
    points = list(zip(map(x.at, curve["steps"]), curve["values"], strict=True))
    line = [f"{along:g},{y.at(value):g}" for along, value in points if value is not None]
    dots = "".join(
        f'<circle cx="{along:g}" cy="3" r="2" fill="{VERMILION}"/>' for along, value in points if value is None
    )
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}">'
        f'<polyline points="{" ".join(line[:1] + line)}" fill="none" stroke="{BLUE}" stroke-width="1.4" '
        f'stroke-linejoin="round" stroke-linecap="round"/>{dots}</svg>'
    )
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
