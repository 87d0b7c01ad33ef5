"""Overview: what is broken, what is running, what has ended, and what it all cost."""

import streamlit as st

from losswatch.analysis.records import Record
from losswatch.analysis.summary import change_in_words, rounded_hours, wastes
from losswatch.display import counted
from losswatch.terminal.prose import duration

from .. import url
from ..cards import describe_incident
from ..data import Data, per_version
from ..links import link, run_link
from ..progress import describe_running, rank, score
from ..text import Html, facts, grid, tag, words, write
from ..troubles import load_counts, require_compared, show_troubles

_FEW, _MANY = 8, 200


def show(data: Data) -> None:
    st.header("Overview", anchor=False)
    show_troubles(data)
    summary, counts = _summary(data, _MANY if url.value("rows") == "more" else _FEW), load_counts(data)
    compared = require_compared(data)
    write(tag("div", *_tiles(summary, counts, compared), style="tiles"))
    left, right = st.columns([3, 2], gap="medium")
    with left:
        st.subheader("Needs attention", anchor=False)
        calm = facts("Nothing does.") if compared else link("See the findings", "findings", "button")
        write(*map(describe_incident, summary["incidents"]) if summary["incidents"] else [calm], _more(summary["open"]))
    with right:
        running = [run for run in summary["news"] if run["status"] == "running"]
        ended = [run for run in summary["news"] if run["status"] != "running"]
        st.subheader("Running", anchor=False)
        told = [
            describe_running(run, [f for f in summary["forecasts"] if f["run_id"] == run["run_id"]]) for run in running
        ]
        write(*told or [facts("No run is training.")], _more(running))
        st.subheader("Ended lately", anchor=False)
        rows = [(run_link(run), words(run["status"]), score(run), rank(run)) for run in ended]
        write(
            grid(["Run", "Status", "Best", "Rank"], rows) if rows else facts("None since the last night."), _more(ended)
        )
        if summary["changes"]:
            st.subheader("What would help most", anchor=False)
            changes = map(change_in_words, summary["changes"])
            write(*(tag("p", tag("b", title), " ", advice) for title, advice in changes))


@per_version(entries=2)
def _summary(data: Data, limit: int) -> Record:
    """The queries of `losswatch summary`, so that both tell the same."""
    incidents, news = data.shared("summary/incidents", limit=limit), data.shared("summary/news", limit=limit)
    return data.shared("summary/totals")[0] | {
        "open": incidents,
        "incidents": data.rows("incidents", incidents=[incident["incident_id"] for incident in incidents]),
        "changes": data.shared("summary/changes"),
        "news": news,
        "forecasts": data.rows("forecasts", runs=[run["run_id"] for run in news]),
    }


def _tiles(summary: Record, counts: Record, compared: bool) -> list[Html]:
    findings = link(
        f"{counted(counts['critical'] + counts['warning'], 'finding')}, {counts['critical']:,} critical", "findings"
    )
    runs = _tile(
        "Runs",
        f"{summary['runs']:,}",
        link(f"{counts['running']:,} running", "runs", search="running"),
        summary["failed"] and link(f"{summary['failed']:,} failed", "runs", search="failed"),
        compared and link(counted(summary["tasks"], "task"), "peers"),
    )
    if not compared:
        return [_tile("Open findings", f"{counts['critical'] + counts['warning']:,}", findings), runs]
    spent, wasted = summary["gpu_hours"], summary["wasted_gpu_hours"]
    return [
        _tile("Open incidents", f"{summary['open'][0]['total'] if summary['open'] else 0:,}", findings),
        runs,
        _tile(
            "GPU-hours spent",
            rounded_hours(spent),
            counted(summary["attempts"], "attempt"),
            summary["cpu_hours"] and f"{duration(summary['cpu_hours'])} on CPUs",
        ),
        _tile(
            "GPU-hours wasted", rounded_hours(wasted) + (f" ({wasted / spent:.0%})" if spent else ""), *wastes(summary)
        ),
    ]


def _tile(title: str, figure: str, *details: object) -> Html:
    return tag("div", facts(title), tag("p", figure, style="figure"), facts(*details))


def _more(rows: list[Record]) -> Html | None:
    if not rows or not (more := rows[0]["total"] - len(rows)):
        return None
    return facts(link(f"{more:,} more", "", "stay", rows="more") if len(rows) < _MANY else f"And {more:,} more.")
