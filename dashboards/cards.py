"""Findings and incidents in words."""

from losswatch.analysis.records import Record
from losswatch.analysis.summary import stakes
from losswatch.display import counted, short_path

from .links import link
from .text import Html, badge, facts, tag, words, write

_NEWS = {"again": "happened again", "worse": "got worse"}


def headline(finding: Record) -> str:
    step = f" at step {finding['step']:,}" if finding["step"] is not None else ""
    times = len(finding["steps"] or ())
    return words(finding["kind"]).capitalize() + step + (f" and {times - 1:,} more" if times > 1 else "")


def describe(finding: Record, with_run: bool) -> None:
    marks = [finding["severity"], *(mark for mark in ("new", "acknowledged") if finding[mark])]
    aligned, cause = ", ".join(map(words, finding["aligned_with"] or ())), finding["likely_cause"]
    write(
        tag("p", *map(badge, marks), tag("b", finding["name"] if with_run else headline(finding))),
        tag("p", finding["summary"], style="lead"),
        tag("p", tag("b", "What to do: "), finding["advice"]) if finding["advice"] else None,
        tag("p", tag("b", "Note: "), finding["note"]) if finding["note"] else None,
        facts(
            with_run and headline(finding),
            with_run and finding["toolkit"],
            finding["new"] and _NEWS.get(finding["news"]),
            aligned and f"aligned with {aligned}",
            cause and f"likely cause: {words(cause)}",
            finding["logged_at"] and f"logged {finding['logged_at']:%Y-%m-%d %H:%M}",
            with_run and f"in {short_path(finding['run_path'].rpartition('/')[0])}",
        ),
    )


def describe_incident(incident: Record, *more: Html | None) -> Html:
    """`name` is the run of its main finding."""
    place = incident["name"] if incident["runs"] == 1 else counted(incident["runs"], "run")
    title = link(f"{words(incident['kind']).capitalize()} · {place}", "findings", incident=incident["incident_id"])
    return tag(
        "section",
        tag("p", badge(incident["severity"]), tag("b", title), tag("span", stakes(incident), style="stakes")),
        tag("p", incident["summary"].removeprefix(f"{place}: ")),
        *more,
        style="incident",
    )
