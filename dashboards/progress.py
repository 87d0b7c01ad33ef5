"""How a run stands, in words: its score and rank, and for a running one its progress and forecast."""

from collections.abc import Sequence

from losswatch.analysis.records import Record
from losswatch.terminal.prose import duration, number

from .charts.style import title_of
from .links import run_link
from .text import Html, facts, tag


def score(run: Record) -> str | None:
    if run["best_value"] is None:
        return None
    caveat = f" ({run['caveat']})" if run.get("caveat") else ""
    return f"{metric_name(run['best_metric'])} {number(run['best_value'])}{caveat}"


def metric_name(metric: str) -> str:
    return title_of(f"validation {metric}").removeprefix("Validation ")


def rank(run: Record) -> str | None:
    return f"{run['rank']:,} of {run['peers']:,}" if (run["peers"] or 0) > 1 else None


def outlook(forecasts: Sequence[Record]) -> list[str]:
    """The first of a run's forecasts, and its time left."""
    if not forecasts:
        return ["no forecast yet"]
    expected = forecasts[0]
    value, low, high = (number(expected[key]) for key in ("value", "low", "high"))
    told = [f"forecast {metric_name(expected['metric'])} {value} ({low} to {high})"]
    if expected["hours_left"] is not None:
        end = f", until {expected['ends_at']:%a %H:%M}" if expected["ends_at"] else ""
        told.append(f"{duration(expected['hours_left'])} left{end}")
    return told


def describe_running(run: Record, forecasts: Sequence[Record]) -> Html:
    step, end = run["last_step"] or 0, (forecasts and forecasts[0]["end_step"]) or run["planned_steps"]
    reached = f"step {step:,}" + (f" of {end:,}" if end else "")
    return tag(
        "section",
        tag("p", tag("b", run_link(run)), tag("span", reached, style="stakes")),
        tag("progress", value=str(step), max=str(end)) if end else None,
        facts(score(run) and f"best {score(run)}", rank(run) and f"rank {rank(run)}"),
        facts(*outlook(forecasts)),
        style="incident",
    )
