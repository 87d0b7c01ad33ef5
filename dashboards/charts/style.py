"""Colours, titles and the parts that charts share."""

from collections.abc import Sequence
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
ZOOM = "zoom"
ZOOM_SELECTION = {"name": ZOOM, "select": {"type": "interval", "encodings": ["x"], "translate": False, "zoom": False}}
SEVERITIES = {"critical": VERMILION, "warning": ORANGE, "info": SKY}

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
    scale = {"type": "log" if log else "linear", "zero": False, "nice": False, "padding": 6}
    return {
        "field": field,
        "type": "quantitative",
        "scale": scale,
        "axis": {"title": title, "labelExpr": NUMBER_LABELS, **axis},
    }


def tooltip(**titles: str) -> list[Spec]:
    """Shows fields under these titles."""
    numbers = {"step": ",d", "value": ",.5~r", "percent": "+.1f"}
    return [
        {"field": field, "title": title}
        | ({"type": "quantitative", "format": numbers[field]} if field in numbers else {})
        for field, title in titles.items()
    ]


def heading(text: str, size: int = 13) -> Spec:
    return {"text": text, "anchor": "start", "frame": "group", "fontSize": size, "fontWeight": 600, "offset": 3}


def stacked(views: Sequence[Spec], axis: str, window: tuple[float, float], labelled: Sequence[Spec]) -> Spec:
    """`views` one above another on one x axis, which the last of them names."""
    scale = {"domain": list(window), "nice": False, "zero": False, "padding": 8}
    for view in views:
        x = quantity(
            "x", axis if view is views[-1] else None, labels=any(view is other for other in labelled), tickCount=8
        )
        view.setdefault("encoding", {})["x"] = x | {"scale": scale}
    return {
        "vconcat": views,
        "spacing": 12,
        "autosize": {"type": "fit-x", "contains": "padding"},
        "resolve": {"scale": {"x": "shared"}},
        "usermeta": {"embedOptions": {"renderer": "canvas"}},
    }
