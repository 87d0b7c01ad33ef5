"""Everything that `losswatch explain` says of one run, as data."""

from collections.abc import Sequence

from duckdb import DuckDBPyConnection

from losswatch.analysis.batch import batch_arithmetic
from losswatch.analysis.queries import Value, queries
from losswatch.analysis.records import Record, records, shipped_records

_RATES = [
    "tokens_per_update",
    "sentences_per_update",
    "micro_batch_tokens",
    "tokens_per_sentence",
    "src_tok_s",
    "tgt_tok_s",
    "sentences_per_second",
    "seconds_per_update",
    "saves_at_every_line",
]
_BATCH = ["batch_size", "batch_unit", "accumulation", "devices", "nominal_batch", "sync_mode"]
_MOST_BRANCHES = 8
_TIME_LEFT = ["end_step", "hours_left", "ends_at", "stalls_left", "hours_to_early_stop"]


def story(
    extract: DuckDBPyConnection,
    corpus_sentences: int | None = None,
    corpus_tokens: int | None = None,
    relatives: Sequence[Record] = (),
) -> Record:
    """The row of `runs` and what is known around it, from an extract that holds this run alone.

    Every key is always there, with None for what the log does not tell.
    """

    def ready_made(name: str, **values: Value) -> list[Record]:
        return records(extract, queries()[name].sql(values))

    (run,) = records(extract, "from runs")
    (settings,) = records(extract, "select * exclude (run_id, name) from run_settings")
    attempts = shipped_records(extract, "story/attempts")
    current = [attempt for attempt in attempts if attempt["attempt"] == settings["attempt"]]
    epochs = ready_made("steps_per_epoch", corpus_sentences=corpus_sentences, corpus_tokens=corpus_tokens)
    return {
        **run,
        **_first(current, _BATCH + _RATES),
        **_first(epochs, ["steps_per_epoch", "epochs_done"]),
        **_first(ready_made("best_checkpoints"), ["checkpoint", "checkpoint_step"]),
        **_first(ready_made("hours_after_best"), ["hours_after_best"]),
        **records(extract, "select * exclude (run_id, hours) from wall_time")[0],
        **_first(ready_made("time_left"), _TIME_LEFT),
        "settings": settings,
        "relatives": list(relatives),
        "batch_arithmetic": batch_arithmetic(extract),
        "usual_line": next(iter(shipped_records(extract, "story/usual_stretch")), None),
        "epoch_estimates": [_first([row], ["steps_per_epoch", "epochs_done", "basis", "given"]) for row in epochs],
        "scores": shipped_records(extract, "story/scores"),
        "forecasts": records(extract, "select * exclude (run_id) from forecasts order by metric"),
        "attempts": attempts,
        "changes": records(extract, "select * exclude (run_id) from changes order by attempt, step, origin, key"),
        "findings": records(extract, "select * exclude (run_id) from findings order by attempt, step, finding_id"),
    }


def lineage(relatives: list[Record]) -> list[str]:
    """Sentences on a run's parent and its branches, from the rows of story/relatives."""
    named: dict[str, list[str]] = {"parent": [], "branch": []}
    for run in relatives:
        named[run["relation"]].append(run["name"] + ("" if run["step"] is None else f" at step {run['step']:,}"))
    branches = named["branch"]
    more = f" and {len(branches) - _MOST_BRANCHES:,} more" if len(branches) > _MOST_BRANCHES else ""
    sentences = [f"Branched from {parent}." for parent in named["parent"]]
    return sentences + [f"Branches: {', '.join(branches[:_MOST_BRANCHES])}{more}."] * bool(branches)


def _first(rows: list[Record], keys: list[str]) -> Record:
    return {key: rows[0][key] if rows else None for key in keys}
