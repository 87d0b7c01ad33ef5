"""Runs side by side: why their numbers may not compare, their curves overlaid, and the settings that differ."""

from collections.abc import Mapping

import streamlit as st

from losswatch.analysis.comparison import caveats, differing_options, differing_parts, differing_settings

from .charts.overlay import overlay
from .controls import choose_curves, scale_controls, zoom_buttons, zoomable
from .curves import AXES, Track
from .data import Data
from .text import grid, notice, tag, write

_SCORES = ["validation bleu", "validation chrf", "validation loss", "validation perplexity"]


def show_comparison(data: Data, names: Mapping[str, str]) -> None:
    """`names` has the name of each run by its id."""
    with data.cursor() as cursor:
        warnings = caveats(cursor, list(names))
        settings, options = differing_settings(cursor, list(names)), differing_options(cursor, list(names))
    if warnings:
        notice("These runs do not compare like for like.", points=(warning.text for warning in warnings))
    for broken in data.rows("not_finite", runs=list(names)):
        notice(f"{names[broken['run_id']]}: the loss is NaN or infinite from step {broken['step']:,}.", "critical")
    _show_overlay(data, names)
    if len(names) < 2:
        return
    st.subheader("Settings that differ", anchor=False)
    if not settings and not options:
        st.caption("None, among the settings that their logs and configs give.")
    for heading, differences in (("Setting", settings), ("Option, as the toolkit spells it", options)):
        if differences:
            rows = (
                [
                    key,
                    *(
                        tag("i", "unknown") if part is None else tag("span", part, title=whole or "")
                        for part, whole in zip(differing_parts(values), values, strict=True)
                    ),
                ]
                for key, _, values in differences
            )
            write(grid([heading, *names.values()], rows))


def _show_overlay(data: Data, names: Mapping[str, str]) -> None:
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    with controls:
        axis, smoothing, log = scale_controls(data, list(names))
    tracks = {name: Track(data, run_id, axis) for run_id, name in names.items()}
    if missing := [name for name, track in tracks.items() if not track.contents()]:
        notice(f"No curve along {axis.lower()}: {', '.join(missing)}.", "info")
    tracks = {name: track for name, track in tracks.items() if name not in missing}
    if not tracks:
        return
    held = [curve for track in tracks.values() for curve in track.contents()]
    usual = [curve for curve in ("loss", max(_SCORES, key=held.count)) if curve in held] or held[:1]
    lows, highs = zip(*(track.extent() for track in tracks.values()), strict=True)
    whole = (min(lows), max(highs))
    with controls:
        curves = choose_curves("Curves", sorted(set(held)), placeholder="Loss and a score", width=300) or usual
        window = zoom_buttons(whole, whole)
    points = {name: track.points(curves, window, smoothing, buckets=250) for name, track in tracks.items()}
    zoomable(overlay(points, curves, AXES[axis], window, log), f"{list(names)}:{window}")
    st.caption("Drag across a chart to zoom.")
