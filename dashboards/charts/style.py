"""Colours, titles and the parts that charts share."""

from collections.abc import Sequence
from math import ceil, log1p, log10
from typing import Any

from losswatch.report.curves import curve_title

Spec = dict[str, Any]

# Okabe and Ito's palette, with a blue that also stands out on a dark page. Colour is never the only difference.
BLUE, ORANGE, GREEN, VERMILION, PURPLE, SKY, GREY = (
    "#2B8FD6",
    "#E69F00",
    "#009E73",
    "#D55E00",
    "#CC79A7",
    "#56B4E9",
    "#8A8F98",
)
SERIES = [BLUE, ORANGE, GREEN, PURPLE, VERMILION, GREY]
DASHES = [[1, 0], [7, 3], [2, 2], [9, 3, 2, 3], [12, 4]]
CANVAS = {"usermeta": {"embedOptions": {"renderer": "canvas"}}}
NOT_FINITE = " (× is NaN or infinite)"  # noqa: RUF001
_GUTTER = 92
ZOOM = "zoom"
ZOOM_SELECTION = {"name": ZOOM, "select": {"type": "interval", "encodings": ["x"], "translate": False, "zoom": False}}
SEVERITY_COLOURS = {"critical": VERMILION, "warning": ORANGE, "info": SKY}

# Thousands are grouped up to a million, and small rates such as 2e-4 keep their digits.
NUMBER_LABELS = (
    "abs(datum.value) >= 1e6 ? replace(format(datum.value, '.5~s'), 'G', 'B') : "
    "datum.value != 0 && abs(datum.value) < 0.001 ? format(datum.value, '.2~e') : format(datum.value, ',.6~r')"
)
_TITLES = {
    "accuracy": "training accuracy",
    "sentences_per_update": "sentences per update",
    "micro_batch_tokens": "tokens per micro-batch",
}


def title_of(curve: str) -> str:
    title = _TITLES.get(curve) or curve_title(curve).replace("bleu", "BLEU").replace("chrf", "chrF")
    return title[0].upper() + title[1:]


def spans_decades(curve: str) -> bool:
    """Whether a log scale suits the curve."""
    return any(word in curve for word in ("loss", "perplexity", "grad_norm"))


def quantity(field: str, title: str | None = None, *, log: bool = False, **axis: object) -> Spec:
    """An x or y channel that fits its data."""
    scale = {"nice": False, "padding": 6} | ({"type": "log"} if log else {"zero": False})
    return {
        "field": field,
        "type": "quantitative",
        "scale": scale,
        "axis": {"title": title, "labelExpr": NUMBER_LABELS, "labelPadding": 6, **axis},
    }


def vertical(values: Sequence[float], log: bool, ticks: int) -> Spec:
    """The y channel of a curve with these values. Vega's own log ticks can leave most of a narrow range unlabelled."""
    low, high = min(values, default=0), max(values, default=0)
    if not log or not 0 < low < high:
        return quantity("value", tickCount=ticks, labelOverlap="greedy")
    digits = min(max(1, ceil(log10(30 / log1p((high - low) / low)))), 6)
    shares = (0.06 + 0.88 * tick / (ticks - 1) for tick in range(ticks))
    labelled = sorted({float(f"{low * (high / low) ** share:.{digits}g}") for share in shares})
    return quantity("value", log=True, values=labelled, labelOverlap=False, format="~g")


def crosses(colour: Spec, **titles: str) -> Spec:
    """A layer that marks each point with no `value`, which is NaN or infinite, at the top of the chart."""
    return {
        "transform": [{"filter": "!isValid(datum.value)"}],
        "mark": {"type": "point", "shape": "cross", "angle": 45, "filled": True, "y": 5, "size": 60, "opacity": 1},
        "encoding": {"color": colour, "tooltip": tooltip(**titles)},
    }


def tooltip(**titles: str) -> list[Spec]:
    """Shows fields under these titles."""
    numbers = {"step": ",d", "value": ",.5~r", "percent": "+.1f", "low": ",.4~r", "high": ",.4~r"}
    return [
        {"field": field, "title": title}
        | ({"type": "quantitative", "format": numbers[field]} if field in numbers else {})
        for field, title in titles.items()
    ]


def stacked(views: Sequence[Spec], axis: str, window: tuple[float, float]) -> list[Spec]:
    """`views` as charts that line up on one x axis. The last names it, and a first one with no title repeats it.

    They are not one `vconcat`, which Vega cannot fit to the width of a page.
    """
    scale = {"domain": list(window), "nice": False, "zero": False, "padding": 8}
    charts = []
    for view in views:
        x = quantity("along", axis, tickCount=8, grid=False, labelPadding=4, titlePadding=4) | {"scale": scale}
        if view is not views[-1]:
            x["axis"] = None if "title" in view else x["axis"] | {"title": None, "orient": "top"}
        padding = {"left": _GUTTER, "right": 22, "top": 26, "bottom": 42 if view is views[-1] else 4}
        sizes = {
            "autosize": {"type": "none", "contains": "padding"},
            "padding": padding,
            "height": view["height"] + padding["top"] + padding["bottom"],
        }
        charts.append(view | sizes | CANVAS | {"encoding": view.get("encoding", {}) | {"x": x}})
    return charts


def heading(text: str) -> Spec:
    return {"text": text, "anchor": "start", "frame": "group", "fontSize": 13, "fontWeight": 600, "offset": 4}
