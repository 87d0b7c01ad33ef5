"""Peers: the runs of one task by their best score, and which settings mattered."""

from contextlib import suppress

import pyarrow as pa
import streamlit as st

from losswatch.analysis.records import Record

from .. import url
from ..charts.strips import scores_by_value
from ..data import Data
from ..links import link, run_link
from ..peers import groups, standings
from ..progress import metric_name, score
from ..tables import COUNT, NAME, OPEN, show_table
from ..text import facts, grid, tag, words, write
from ..troubles import require_compared

_MOST_CHARTS, _MOST_TASKS, _COMPARED = 6, 30, 6
_VERDICTS = {
    "mattered": "Mattered: {best_value} beats {worst_value} by {gain:.3g} over {runs:,} runs.",
    "unclear": "Within the noise: {best_value} leads {worst_value} by {gain:.3g} over {runs:,} runs.",
    "one_pair": "One pair, so the noise is unknown: {best_value} leads {worst_value} by {gain:.3g}.",
    "confounded": "No two runs differ in this alone, so nothing is claimed.",
}


def show(data: Data) -> None:
    st.header("Peers", anchor=False)
    if not require_compared(data):
        return
    if not (tasks := groups(data, "task")):
        st.info("No run has a task yet. That takes a score, and a log or config that names the validation data.")
        return
    task = url.one("Task: the runs whose scores compare", "task", tasks, next(iter(tasks)))
    runs, effects = standings(data, task)
    metric = metric_name(runs[0]["best_metric"])
    show_table(
        _leaderboard(runs, metric),
        "leaderboard",
        {"Rank": {"pinned": True}, "Run": NAME, "link": OPEN, "Best step": COUNT, "Examples": COUNT},
    )
    best = [run["run_id"] for run in runs[:_COMPARED]]
    write(
        tag(
            "nav",
            link(f"Compare the best {len(best)}", "runs", "button", compare=best) if best[1:] else None,
            link("See every curve", "curves", "button", task=task),
            style="row",
        )
    )
    st.subheader("Which settings mattered", anchor=False)
    if not effects:
        st.caption("No setting varies among the runs of this task that have ended.")
    cells = st.grid(3, min_column_width=260)
    for place, effect in enumerate(effects):
        with cells.container():
            write(tag("b", words(effect["setting"]).capitalize()), facts(_VERDICTS[effect["verdict"]].format(**effect)))
            if place < _MOST_CHARTS:
                st.vega_lite_chart(scores_by_value(runs, effect["setting"], metric), width="stretch")
    if len(tasks) > 1:
        st.subheader("The best of each task", anchor=False)
        leaders = data.shared("summary/leaders", limit=_MOST_TASKS)
        rows = (
            (link(run["task"], "peers", task=run["task"]), run["runs"], run_link(run), score(run)) for run in leaders
        )
        write(
            grid(["Task", "Runs", "Best run", "Score"], rows),
            facts(len(tasks) > _MOST_TASKS and "The list at the top has the smaller tasks."),
        )


def _leaderboard(runs: list[Record], metric: str) -> pa.Table:
    columns = {
        "Rank": [run["rank"] for run in runs],
        "Run": [run["name"] for run in runs],
        "link": [f"run?run={run['run_id']}" for run in runs],
        f"Score: {metric}": [run["best_value"] for run in runs],
        "Behind": [round(run["behind"], 4) for run in runs],
        "Best step": [run["best_step"] for run in runs],
        "Status": [words(run["status"]) for run in runs],
    }
    if any(run["labels"] for run in runs):
        columns["Labels"] = [run["labels"] for run in runs]
    if len({run["train_examples"] for run in runs} - {None}) > 1:
        columns["Examples"] = [run["train_examples"] for run in runs]
    for setting in sorted({setting for run in runs for setting in run["settings"]}):
        values = pa.array([run["settings"].get(setting) for run in runs])
        with suppress(pa.ArrowInvalid):  # so that numbers sort as numbers
            values = values.cast(pa.float64())
        columns[setting] = values
    return pa.table(columns)
