"""Loads runs by name and id, and sums one up in a few lines."""

from collections.abc import Iterator

from losswatch.analysis.records import Record
from losswatch.display import counted, short_path
from losswatch.terminal.prose import duration

from .data import Data, per_version
from .links import link, run_link
from .progress import outlook, rank, score
from .text import Html, facts, tag, words

_MOST_BRANCHES = 8


@per_version(entries=1)
def run_names(data: Data) -> dict[str, str]:
    """By id, the most recently active first."""
    return {row["run_id"]: row["name"] for row in data.rows("run_names")}


def heir_of(data: Data, run_id: str) -> str:
    """The id of the run that this one turned out to be part of, or else the same id."""
    heirs = data.rows("former_run", run=run_id) if run_id and run_id not in run_names(data) else []
    return heirs[0]["run_id"] if heirs else run_id


def summarise(data: Data, run: Record) -> Iterator[Html]:
    yield facts(
        " ".join(filter(None, [run["toolkit"], run["version"]])),
        "status unknown" if run["status"] == "unknown" else words(run["status"]),
        run["last_step"] and counted(run["last_step"], "step"),
        counted(run["attempts"], "attempt"),
        run["hours"] and duration(run["hours"]),
        run["best_step"] is not None and f"best {score(run)} at step {run['best_step']:,}",
        rank(run) and link(f"rank {rank(run)}", "peers", task=run["task"]),
        run["recipe"] and link("runs with this recipe", "curves", recipe=run["recipe"]),
        run["loss_unit"] and f"loss in nats per {run['loss_unit']}",
        short_path(run["path"]),
    )
    if run["status"] == "running":
        yield tag(
            "p", tag("b", "Still training: "), ", ".join(outlook(data.rows("forecasts", runs=[run["run_id"]]))), "."
        )
    relatives = data.shared("story/relatives", run=run["run_id"])
    for relation, opening in (("parent", "Branched from "), ("branch", "Branches: ")):
        if related := [each for each in relatives if each["relation"] == relation]:
            named = [part for each in related[:_MOST_BRANCHES] for part in (", ", run_link(each), _at(each["step"]))]
            more = len(related) - _MOST_BRANCHES
            yield tag("p", opening, *named[1:], f" and {more:,} more." if more > 0 else ".")


def _at(step: int | None) -> str:
    return "" if step is None else f" at step {step:,}"
