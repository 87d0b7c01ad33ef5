"""The Run page's chart with its controls, and with the run's peers and forecast behind it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import streamlit as st

from losswatch.analysis.curves import best_validation_loss
from losswatch.analysis.records import Record

from . import url
from .charts.backdrops import Backdrop, forecast, levels, peer_band
from .charts.stack import stack
from .controls import choose_curves, scale_controls, zoom_buttons, zoomable
from .curves import AXES, Track, curves_of_findings
from .data import Data
from .peers import band_of, peers_of


def show_curves(data: Data, run: Record, finding: Record | None, step: int | None) -> None:
    """Zooms to `step`, or else to the finding."""
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    with controls:
        axis, smoothing, log = scale_controls(data, [run["run_id"]])
    track = Track(data, run["run_id"], axis)
    available = track.contents()
    if not available:
        missing = (
            "logged no progress and no score" if axis == "Steps" else f"has a log that does not give its {axis.lower()}"
        )
        st.info(f"This run {missing}.")
        return
    key = finding and finding["finding_id"]
    moved = [curve for _, curve in curves_of_findings(data, [key])[key]] if key else []
    if step is not None and not moved:
        moved = [curve for curve in ("loss", "tokens_per_update") if curve in available]
    marks, forecasts = track.marks(step), track.forecasts() if run["status"] == "running" else []
    found = [mark for mark in marks if key and mark["finding_id"] == key]
    own = [mark for mark in marks if mark["look"] == "linked"] or found
    whole = track.extent([*marks, *forecasts])
    peers = peers_of(data, run["run_id"]) if axis == "Steps" else []
    with controls:
        # Peers would flatten a jump, unless they are what the finding is about.
        wanted = not own or bool(finding and finding["kind"] in ("behind", "below_peers"))
        peers = peers if peers and url.switch("Peers", "peers", wanted) else []
        with st.popover("Curves"):
            curves = choose_curves("Curves to show", available, placeholder="The usual ones", width=360)
        around = track.window_around(own, next(iter(moved), None), whole)
        window = zoom_buttons(whole, around, "Finding" if step is None else f"Step {step:,}")
    curves = curves or _usual_curves(available, run, moved)

    backdrops: defaultdict[str, list[Backdrop]] = defaultdict(list)
    bands = band_of(data, peers, curves, window)
    for curve, rows in bands.items():
        backdrops[curve].append(peer_band(rows))
    forecasts = [each for each in forecasts if each["curve"] in curves and each["along"] <= window[1]]
    for expected in forecasts:
        backdrops[expected["curve"]].append(forecast(expected, available[expected["curve"]]["last"]))
    if finding and finding["kind"] == "loss_shift" and moved and found and window[0] <= found[0]["along"] <= window[1]:
        backdrops[moved[0]].append(levels(finding, found[0]["along"], window))

    points = track.points(curves, window, smoothing)
    zoomable(stack(points, curves, marks, own, backdrops, AXES[axis], window, log), f"{run['run_id']}:{window}")
    total = sum(points.group_by("curve").aggregate([("available", "max")])["available_max"].to_pylist())
    st.caption(
        "Drag across a chart to zoom. "
        + (f"Showing the highs and lows of {total:,} points. " if total > len(points) else "Every point is shown. ")
        + "Faint lines are steps that a resume threw away. " * any(points["superseded"].to_pylist())
        + (_band_caption(peers) if bands else "")
        + "Green is the forecast of the best value, with its 80% interval." * bool(forecasts)
    )


def _band_caption(peers: Sequence[Record]) -> str:
    which = f"the latest {len(peers)} of " * (peers[0]["total"] > len(peers)) + f"{peers[0]['total']:,} other runs"
    shared = "of this task" if peers[0]["shared"] == "task" else "with this recipe, whatever their data"
    return f"Grey is the median and the 10th to 90th percentile of {which} {shared}. "


def _usual_curves(available: Mapping[str, Record], run: Record, moved: list[str]) -> list[str]:
    """What moved in the chosen finding, and then of each group the first curve that the run has."""
    groups = [
        ["loss"],
        best_validation_loss(available.values()),
        [f"validation {run['best_metric']}"] * (run["best_metric"] != "perplexity"),
        ["tokens_per_update", "sentences_per_update"],
        ["lr"],
        ["tgt_tok_s", "src_tok_s"],
        ["grad_norm"],
    ]
    groups = [[curve] for curve in moved] + groups
    firsts = (next((curve for curve in group if curve in available), None) for group in groups)
    return list(dict.fromkeys(filter(None, firsts))) or list(available)
