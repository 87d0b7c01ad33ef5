"""A whole warehouse in a few lines, for the terminal and the report."""

from collections.abc import Iterator
from typing import NamedTuple

from losswatch.analysis.records import Record, records, shipped_sql
from losswatch.display import counted
from losswatch.errors import UsageError
from losswatch.sqlfiles import shipped
from losswatch.terminal.prose import duration, number
from losswatch.warehouse.connect import connect
from losswatch.warehouse.snapshot import Snapshot

LARGE_TREE = 10  # runs, from which `scan` opens with the summary
_BRIEF_CHARACTERS = 170
_VALUE_CHARACTERS = 36
_STATUSES = {
    "running": "running",
    "finished": "finished",
    "stopped_early": "ended by early stopping",
    "crashed": "crashed",
    "killed": "killed",
    "unknown": "with no known end",
}
_WASTES = {"failed": "in failed runs", "repeated": "on repeated work", "after_best": "after the best checkpoint"}


class Line(NamedTuple):
    label: str
    text: str


def require_compared(snapshot: Snapshot) -> Snapshot:
    """Format 1 has no tasks, costs or incidents, and an empty list of them would read as good news."""
    if snapshot.parts("runs") and not snapshot.parts("profiles"):
        raise UsageError(
            f"An earlier release wrote {snapshot.location}, and did not compare its runs. "
            "Run `losswatch detect` on it once, with your usual --config. That needs none of the logs."
        )
    return snapshot


def summarise(snapshot: Snapshot, limit: int = 5) -> Record:
    """The totals, with up to `limit` rows in each list."""
    texts = " ".join(file.text for file in shipped("summary").values())
    with connect(require_compared(snapshot), for_sql=texts) as connection:

        def rows(name: str, most: int = limit) -> list[Record]:
            return records(connection, shipped_sql(f"summary/{name}", limit=most))

        # Several of the lists read these.
        for view in ("costs", "open_incidents", "run_health"):
            connection.execute(f"create temporary table {view} as from {view}")
        (totals,) = rows("totals")
        news = rows("news")
        return totals | {
            "leaders": rows("leaders"),
            "effects": rows("effects", (limit + 1) // 2),
            "incidents": rows("incidents"),
            "changes": rows("changes"),
            "running": [run for run in news if run["status"] == "running"],
            "ended": [run for run in news if run["status"] != "running"],
        }


def sections(summary: Record) -> dict[str, list[Line]]:
    """The summary in words, by heading. A section with nothing to say is left out."""
    worded = {
        "What ran": list(_overview(summary)),
        "What is broken": list(_incidents(summary["incidents"])),
        "Best per task": list(_leaders(summary)),
        "Still running": list(_runs(summary["running"])),
        "What has ended": list(_runs(summary["ended"])),
        "What would help most": [
            Line(f"{n}.", " ".join(change_in_words(change))) for n, change in enumerate(summary["changes"], 1)
        ],
    }
    return {heading: lines for heading, lines in worded.items() if lines}


def stakes(incident: Record) -> str:
    """What an incident costs, as a remark to follow its summary. It is empty if nothing is known."""
    running = f"{incident['running_runs']:,} still running" if incident["running_runs"] else ""
    lost = f"{rounded_hours(incident['gpu_hours_lost'])} GPU-hours lost" if incident["gpu_hours_lost"] >= 0.1 else ""
    return ", ".join(filter(None, [running, lost]))


def wastes(summary: Record) -> list[str]:
    """The GPU-hours that were wasted in each way."""
    return [f"{rounded_hours(hours)} {way}" for key, way in _WASTES.items() if (hours := summary[f"{key}_gpu_hours"])]


def change_in_words(change: Record) -> tuple[str, str]:
    """The title and the advice of a row of summary/changes."""
    lost = f", {rounded_hours(change['gpu_hours_lost'])} GPU-hours" if change["gpu_hours_lost"] >= 0.1 else ""
    kind = "training after the best checkpoint" if change["kind"] == "after_best" else change["kind"].replace("_", " ")
    example = f"For {change['example']}: " if change["example"] else ""
    return f"{kind.capitalize()} ({counted(change['runs'], 'run')}{lost}).", example + _brief(change["advice"])


def _overview(summary: Record) -> Iterator[Line]:
    if not summary["runs"]:
        yield Line("", "No runs.")
        return
    days = dict.fromkeys(f"{time:%Y-%m-%d}" for time in (summary["first_at"], summary["last_at"]) if time)
    statuses = (f"{summary['statuses'][key]:,} {word}" for key, word in _STATUSES.items() if key in summary["statuses"])
    groups = (counted(summary[f"{noun}s"], noun) for noun in ("attempt", "task", "recipe") if summary[f"{noun}s"])
    facts = [", ".join(summary["toolkits"]), ", ".join(groups), " to ".join(days)]
    yield Line("", f"{counted(summary['runs'], 'run')} ({'; '.join(filter(None, facts))}): {', '.join(statuses)}.")
    if failed := summary["failed"]:
        more = failed - len(summary["first_failed"])
        names = ", ".join(summary["first_failed"]) + f" and {more:,} more" * bool(more)
        yield Line("", f"{counted(failed, 'run')} failed: {names}. `losswatch runs --status failed` says why.")
    if spent := summary["gpu_hours"]:
        wasted, ways = summary["wasted_gpu_hours"], ", ".join(wastes(summary))
        waste = f"{rounded_hours(wasted)} wasted ({wasted / spent:.0%}): {ways}" if wasted else "none wasted"
        yield Line("", f"{rounded_hours(spent)} GPU-hours spent, {waste}.")
    if summary["cpu_hours"]:
        yield Line("", f"{duration(summary['cpu_hours'])} on CPUs.")


def _incidents(incidents: list[Record]) -> Iterator[Line]:
    for incident in incidents:
        remark = ", ".join(filter(None, [stakes(incident), f"id {incident['incident_id'][:8]}"]))
        yield Line(incident["severity"], f"{_brief(incident['summary'])} ({remark})")
    if not incidents:
        yield Line("", "Nothing needs attention.")
    elif more := incidents[0]["total"] - len(incidents):
        yield Line("", f"And {more:,} more: see `losswatch incidents`.")


def _leaders(summary: Record) -> Iterator[Line]:
    """Each score follows its task's name, since a column of them would read as one ranking."""
    for run in summary["leaders"]:
        peers = f"best of {run['runs']:,}, next {number(run['next_value'])}" if run["runs"] > 1 else ""
        remarks = ", ".join(filter(None, [run["caveat"], peers]))
        yield Line("", f"{run['task']}: {number(run['best_value'])} by {run['name']}" + f" ({remarks})" * bool(remarks))
    if more := summary["tasks"] - len(summary["leaders"]):
        yield Line("", f"And {counted(more, 'more task')}: see `losswatch leaderboard`.")
    if summary["tasks"] > 1 and summary["leaders"][0]["runs"] == 1:
        yield Line("", "No two runs are known to share validation data and a metric, so these scores do not compare.")
    for effect in summary["effects"]:
        values = f"{effect['setting']} {_end(effect['best_value'])} beats {_end(effect['worst_value'])}"
        yield Line("", f"{values} by {effect['gain']:.3g} over {effect['runs']:,} runs, in {effect['task']}.")


def _runs(runs: list[Record]) -> Iterator[Line]:
    for run in runs:
        facts = [] if run["status"] == "running" else [_STATUSES[run["status"]]]
        if run["last_step"] is not None:
            planned = run["planned_steps"] if run["status"] == "running" else None
            facts.append(f"at step {run['last_step']:,}" + (f" of {planned:,}" if planned else ""))
        score = f", best {run['best_metric']} {number(run['best_value'])}" if run["best_value"] is not None else ""
        score += f" ({run['caveat']})" if score and run["caveat"] else ""
        rank = f", rank {run['rank']:,} of {run['peers']:,}" if (run["peers"] or 0) > 1 else ""
        outlook = ""
        if run["status"] == "running" and run["forecast"] is not None:
            left = f" in about {rounded_hours(run['hours_left'])} h" if run["hours_left"] else ""
            outlook = f", heading for {number(run['forecast'])}{left}"
        yield Line("", f"{run['name']}: {' '.join(facts) or 'starting'}{score}{rank}{outlook}.")
    if runs and (more := runs[0]["total"] - len(runs)):
        yield Line("", f"And {more:,} more: see `losswatch runs`.")


def _brief(text: str) -> str:
    """The first sentences, as many as fit about two lines."""
    end = text.rfind(". ", 0, _BRIEF_CHARACTERS)
    return text if len(text) <= _BRIEF_CHARACTERS or end < 0 else text[: end + 1]


def _end(value: str) -> str:
    """Paths differ most at their ends."""
    return value if len(value) <= _VALUE_CHARACTERS else f"...{value[-_VALUE_CHARACTERS:]}"


def rounded_hours(hours: float) -> str:
    return f"{hours:,.0f}" if hours >= 10 else f"{hours:.2g}"
