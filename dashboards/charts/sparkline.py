"""The small chart beside a finding, as the report draws it. A picture appears sooner than a Vega view."""

from dataclasses import replace

from losswatch.analysis.records import Record
from losswatch.report.charts import WIDTH, lay_out
from losswatch.report.curves import Curves
from losswatch.report.templates import render

from .style import BLUE, GREEN, GREY, SEVERITY_COLOURS, VERMILION

_STYLE = f"""
    text {{ fill: {GREY}; font: 12px sans-serif }}
    polyline {{ fill: none; stroke: {BLUE}; stroke-width: 2; stroke-linejoin: round; stroke-linecap: round }}
    circle, .not-finite {{ fill: {VERMILION} }}
    .title {{ font-weight: bold }}
    .cause polyline {{ stroke: {GREEN} }}
    .superseded {{ opacity: 0.35 }}
    .grid {{ stroke: {GREY}; opacity: 0.25 }}
    .mark {{ stroke: currentColor; stroke-width: 1.5 }}
    .band {{ fill: currentColor; opacity: 0.12 }}
"""


def sparkline(finding: Record, curves: Curves) -> str:
    """An SVG picture of what moved, and under it of what moved with it."""
    top, groups = 0, ""
    for chart in lay_out(finding, curves):
        shapes = render("shapes.html", chart=replace(chart, title=f"{chart.title}, by step"))
        groups += f'<g class="{chart.series}" transform="translate(0 {top})">{shapes}</g>'
        top += chart.height
    looks = f'viewBox="0 0 {WIDTH} {top}" color="{SEVERITY_COLOURS[finding["severity"]]}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {looks}><style>{_STYLE}</style>{groups}</svg>'
