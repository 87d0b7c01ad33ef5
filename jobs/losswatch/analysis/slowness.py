"""Why one of two runs is slower, in sentences made from their own numbers."""

import re
from collections.abc import Iterable

from losswatch.analysis.comparison import Difference
from losswatch.analysis.records import Record

_NOTICEABLE_RATIO = 1.05
_NOTICEABLE_SHARE = 0.05
_SETTINGS = re.compile(
    "devices|on_cpu|sync_mode|precision|batch_size|batch_unit|batch_fitted|accumulation|max_length|architecture"
    "|(decoder_)?layers|(ffn_)?width|heads|parameters|tgt_vocab_size|toolkit"
)
_OPTIONS = re.compile(
    "threads|workers|workspace|bucket|maxi-batch|prefetch|queue_size|checkpointing|ckpting|transforms|compile|xla"
    "|nccl|shuffle-in-ram|sqlite|guided-alignment$"
)
_PAUSES = {
    "startup_hours": "Start-up",
    "validation_hours": "Validation",
    "saving_hours": "Saving",
    "repeated_hours": "Repeating steps after a resume",
}


def why_slower(runs: list[Record], settings: Iterable[Difference], options: Iterable[Difference]) -> list[str]:
    """`runs` are the two rows of `comparison.overview`."""
    if untimed := [run["name"] for run in runs if run["seconds_per_update"] is None]:
        return [f"No stretch of training alone is timed in {' or in '.join(untimed)}.", *_pauses(runs)]
    fast, slow = sorted(runs, key=lambda run: run["seconds_per_update"])
    sentences = [*_rates(runs), _updates(slow, fast)]
    suspects = [row for row in settings if _SETTINGS.fullmatch(row.key)]
    suspects += [row for row in options if _OPTIONS.search(row.key)]
    if suspects:
        listed = ", ".join(f"{key} {' against '.join(v or 'unset' for v in values)}" for key, _, values in suspects)
        sentences.append(f"Settings that bear on speed, {runs[0]['name']} first: {listed}.")
    elif _ratio(slow, fast, "seconds_per_update") >= _NOTICEABLE_RATIO:
        sentences.append("No known setting that bears on speed differs. Look at the machines, their load and the data.")
    return sentences + _pauses(runs)


def _ratio(first: Record, second: Record, key: str) -> float:
    return first[key] / second[key]


def _times(ratio: float) -> str:
    return f"{ratio:,.0f} times" if ratio >= 100 else f"{ratio:.3g} times"


def _updates(slow: Record, fast: Record) -> str:
    ratio = _ratio(slow, fast, "seconds_per_update")
    if ratio < _NOTICEABLE_RATIO:
        return "An update takes about as long in both."
    sentence = f"An update takes {_times(ratio)} as long in {slow['name']}"
    if not (slow["tokens_per_update"] and fast["tokens_per_update"]):
        return f"{sentence}."
    size = _ratio(slow, fast, "tokens_per_update")
    held = "about as many" if max(size, 1 / size) < _NOTICEABLE_RATIO else f"{_times(size)} as many"
    return f"{sentence}, and holds {held} target tokens."


def _rates(runs: list[Record]) -> list[str]:
    clauses = []
    for key, unit in [("tgt_tok_s", "target tokens"), ("sentences_per_second", "sentences")]:
        if all(run[key] for run in runs):
            slow, fast = sorted(runs, key=lambda run: run[key])
            if _ratio(fast, slow, key) < _NOTICEABLE_RATIO:
                clauses.append(f"Both train on about as many {unit} a second.")
            else:
                clauses.append(f"{slow['name']} trains on {1 - _ratio(slow, fast, key):.0%} fewer {unit} a second.")
    return clauses


def _pauses(runs: list[Record]) -> list[str]:
    sentences = []
    for key, label in _PAUSES.items():
        shares = sorted((run[key] / run["hours"], run["name"]) for run in runs if run["hours"] and run[key] is not None)
        if len(shares) == len(runs) and shares[1][0] - shares[0][0] >= _NOTICEABLE_SHARE:
            (low, _), (high, name) = shares
            sentences.append(f"{label} takes {high:.0%} of the wall time of {name}, against {low:.0%}.")
    return sentences
