"""Curves: one small curve for each run of a folder, a recipe or a task, so that a pattern among them shows."""

import streamlit as st

from losswatch.analysis.records import Record
from losswatch.terminal.prose import number

from .. import url
from ..charts.style import title_of
from ..charts.thumbnail import Range, thumbnail, value_range
from ..data import Data
from ..links import link, page_number, show_pages
from ..peers import groups
from ..text import Html, facts, tag, words, write

_PER_PAGE, _BUCKETS = 60, 90
_CURVES = {
    title_of(curve): curve
    for curve in ("loss", "validation loss", "score", "tokens_per_update", "lr", "tgt_tok_s", "grad_norm")
}


def show(data: Data) -> None:
    st.header("Curves", anchor=False)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        curve = _CURVES[url.one("Curve", "curve", list(_CURVES), "Training loss", width=200)]
        folder = url.text("Folder or run", "folder", placeholder="Part of a path", width=200)
        recipe = url.one("Recipe", "recipe", groups(data, "recipe"), placeholder="Any", width=320)
        task = url.one("Task", "task", groups(data, "task"), placeholder="Any", width=320)
        same_scale = url.switch("Same scale", "same", False)
    runs = data.rows("grid_runs", folder=folder, recipe=recipe, task=task)
    if not runs:
        st.info("No run with a curve passes these filters.")
        return
    page = page_number(len(runs), _PER_PAGE)
    shown = runs[(page - 1) * _PER_PAGE : page * _PER_PAGE]
    rows = data.rows("small_curves", runs=[run["run_id"] for run in shown], curve=curve, buckets=_BUCKETS)
    curves, shared = {row["run_id"]: row for row in rows}, value_range(rows) if same_scale else None
    write(tag("div", *(_cell(run, curves.get(run["run_id"]), shared) for run in shown), style="thumbnails"))
    st.caption("Each picture spans its run's own steps. Its range leaves out the first tenth of them.")
    show_pages(page, len(runs), _PER_PAGE, "run")


def _cell(run: Record, curve: Record | None, shared: Range | None) -> Html:
    parts = [tag("p", tag("bdi", run["name"]), style="name", title=run["name"])]
    if curve:
        low, high = shared or value_range([curve])
        parts += [
            tag("img", src=thumbnail(curve, (low, high)), alt=f"Steps {curve['steps'][0]:,} to {curve['steps'][-1]:,}"),
            facts(f"{number(low)} to {number(high)}", run["status"] == "running" and "running"),
        ]
    else:
        parts.append(facts("Not logged"))
    if run["kind"]:
        parts.append(tag("span", words(run["kind"]), style=f"badge {run['severity']}"))
    return link(tag("div", *parts), "run", run=run["run_id"])
