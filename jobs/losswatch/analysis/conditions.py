"""The conditions of `losswatch gate`, each judged on a run's best validation scores."""

import math
import re
from dataclasses import dataclass
from typing import NamedTuple

from losswatch.analysis.records import Record, stored_records
from losswatch.errors import UsageError
from losswatch.warehouse.store import Snapshot


class Verdict(NamedTuple):
    condition: str
    met: bool
    evidence: str


class Limit(NamedTuple):
    metric: str
    value: float
    at_least: bool

    @classmethod
    def parse(cls, text: str, *, at_least: bool) -> "Limit":
        metric, _, number = (part.strip() for part in text.rpartition("="))
        try:
            if re.fullmatch(r"[^<>=]+", metric) and math.isfinite(value := float(number)):
                return cls(metric.lower(), value, at_least)
        except ValueError:
            pass
        option, example = ("--at-least", "bleu=30") if at_least else ("--at-most", "loss=1.8")
        raise UsageError(f"{option} {text} must be a metric and a number, such as {example}.")


@dataclass(frozen=True)
class ScoredRun:
    warehouse: str
    scores: list[Record]  # Each row repeats the facts of the run.

    @classmethod
    def read(cls, snapshot: Snapshot, run_id: str) -> "ScoredRun":
        return cls(snapshot.location, stored_records(snapshot, "lists/gated_scores", run=run_id))

    @property
    def facts(self) -> Record:
        return self.scores[0]

    def score(self, metric: str) -> Record | None:
        """By losswatch's name or the trainer's. `bleu` also stands for its variants, and for a team's own script."""
        short = re.sub(r"^eval[_/]", "", metric)
        candidates = [
            *(score for name in (metric, short) for score in self.scores if score["metric"] == name),
            *(score for score in self.scores if short in score["printed_names"]),
            *(score for score in self.scores if short == "bleu" and score["is_bleu"]),
        ]
        return next(iter(candidates), None)

    def lacking(self, metric: str) -> str:
        known = ", ".join(score["metric"] for score in self.scores if score["metric"])
        return f"{self.facts['name']} has no {metric}, " + (f"only {known}" if known else "nor any validation score")


def has_finished(run: ScoredRun) -> Verdict:
    status, step = run.facts["status"], run.facts["last_step"]
    evidence = f"its status is {status}" + ("" if step is None else f", at step {step:,}")
    if divergence := run.facts["divergence"]:
        evidence += f", and it diverged: {divergence}"
    return Verdict("finished", status in ("finished", "stopped_early") and not divergence, evidence)


def within(run: ScoredRun, limit: Limit) -> Verdict:
    condition = f"{limit.metric} at {'least' if limit.at_least else 'most'} {limit.value:g}"
    if not (score := run.score(limit.metric)):
        return Verdict(condition, False, run.lacking(limit.metric))
    # Of a metric that losswatch does not know, the condition tells which way is better.
    best = _best(score, limit.at_least if score["higher_is_better"] is None else score["higher_is_better"])
    met = best >= limit.value if limit.at_least else best <= limit.value
    return Verdict(condition, met, f"its best {score['metric']} is {best:g}")


def no_worse_than(run: ScoredRun, baseline: ScoredRun, metric: str | None, margin: float) -> Verdict:
    name, metric = baseline.facts["name"], metric.lower() if metric else baseline.facts["best_metric"] or "loss"
    if all(run.facts[place] == baseline.facts[place] for place in ("path", "line")):
        raise UsageError(f"The baseline {name} is the run itself, so nothing would be checked.")
    if not (theirs := baseline.score(metric)):
        raise UsageError(f"The baseline {baseline.lacking(metric)}.")
    if (higher := theirs["higher_is_better"]) is None:
        raise UsageError(f"It is not known whether a higher {metric} is better. Use --at-least or --at-most.")
    condition = f"no worse than {name}" + (f" by more than {margin:g}" if margin else "")
    if not (own := run.score(metric)):
        return Verdict(condition, False, run.lacking(metric))
    _require_comparable(run, baseline, own)
    best, bar = _best(own, higher), _best(theirs, higher)
    shortfall = round(bar - best if higher else best - bar, 9)
    return Verdict(condition, shortfall <= margin, f"its best {own['metric']} is {best:g}, against {bar:g}")


def _best(score: Record, higher_is_better: bool) -> float:
    return score["highest" if higher_is_better else "lowest"]


def _require_comparable(run: ScoredRun, baseline: ScoredRun, score: Record) -> None:
    """Refuses scores that the logs show not to compare. Tasks are numbered within a warehouse, and name a metric."""
    sizes, tasks = ([one.facts[fact] for one in (run, baseline)] for fact in ("tgt_vocab_size", "task"))
    if score["is_loss"] and all(sizes) and sizes[0] != sizes[1]:
        raise UsageError(f"Losses over vocabularies of {sizes[0]:,} and {sizes[1]:,} entries do not compare.")
    if not all(tasks):
        return
    alike = run.warehouse == baseline.warehouse and run.facts["best_metric"] == baseline.facts["best_metric"]
    if len({task if alike else re.sub(r"^.*? on | #\d+$", "", task) for task in tasks}) > 1:
        raise UsageError(
            f"The run's task is {tasks[0]}, and the baseline's is {tasks[1]}, so their scores do not compare. "
            "If they do, give both the same label `task` in the config."
        )
