"""The small chart beside a finding, laid out as in the report. A picture appears sooner than a Vega view."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape

from losswatch.report.charts import WIDTH, Chart, Point, lay_out

from ..data import Row
from .style import BLUE, GREEN, GREY, SEVERITIES, VERMILION


def sparkline(finding: Row, curves: Mapping[tuple[str, str], Sequence[Point]]) -> str:
    """An SVG picture of what moved, and under it of what moved with it."""
    top, groups = 0, []
    for chart in lay_out(finding, curves):
        shapes = "".join(_shapes(chart, SEVERITIES[finding["severity"]]))
        groups.append(f'<g transform="translate(0 {top})">{shapes}</g>')
        top += chart.height
    looks = f'font-family="sans-serif" font-size="12" fill="{GREY}" stroke-linejoin="round" stroke-linecap="round"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {top}" {looks}>{"".join(groups)}</svg>'


def _shapes(chart: Chart, accent: str) -> Iterator[str]:
    x, y, colour = chart.x, chart.y, BLUE if chart.series == "metric" else GREEN
    yield f'<text x="{x.start}" y="12" font-weight="bold">{escape(chart.title)}, by step</text>'
    if chart.band:
        left, right = chart.band
        yield f'<path d="M{left} {y.end}H{right}V{y.start}H{left}Z" fill="{accent}" opacity=".12"/>'
    for at, label in y.ticks() if chart.lines else ():
        yield f'<path d="M{x.start} {at}H{x.end}" stroke="{GREY}" opacity=".25"/>'
        yield f'<text x="{x.start - 5}" y="{at + 4}" text-anchor="end">{label}</text>'
    for at, label in x.ticks():
        anchor = "end" if at > WIDTH - 30 else "middle"
        yield f'<text x="{at}" y="{chart.height - 5}" text-anchor="{anchor}">{label}</text>'
    for at in chart.marks:
        yield f'<path d="M{at} {y.end}V{y.start}" stroke="{accent}" stroke-width="1.5"/>'
    for superseded, points in chart.lines:
        opacity = 0.35 if superseded else 1
        yield f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2" opacity="{opacity}"/>'
    for at in chart.not_finite:
        yield f'<circle cx="{at}" cy="{y.end}" r="2" fill="{VERMILION}"/>'
    if chart.not_finite:
        yield f'<text x="{x.end}" y="12" text-anchor="end" fill="{VERMILION}">● NaN or infinite</text>'
