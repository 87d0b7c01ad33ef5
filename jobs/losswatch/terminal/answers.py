"""The standing questions about a run, answered in sentences with the numbers of its `story`."""

from collections.abc import Iterator

from losswatch.analysis.records import Record
from losswatch.display import counted
from losswatch.terminal.prose import duration, number
from losswatch.toolkits import registry

_PARTS = {
    "training_hours": "updates",
    "validation_hours": "validation",
    "saving_hours": "saving",
    "startup_hours": "start-up",
    "other_hours": "endings and other",
}
# An update that holds this share of its nominal size needs no explanation.
_FULL = 0.97
_LEAST_SHARE_OF_TIME = 0.005


def best(run: Record) -> Iterator[str]:
    if not run["scores"]:
        yield "The log has no validation score, so no checkpoint is known to be best."
    if run["best_metric"]:
        later = run["hours_after_best"]
        went_on = f" Training went on for {duration(later)} after it." if later else ""
        yield f"By {run['best_metric']}: {number(run['best_value'])} at step {run['best_step']:,}.{went_on}"
    critical = {finding["kind"] for finding in run["findings"] if finding["severity"] == "critical"}
    if critical & {"useless_model", "below_peers"}:
        yield "The model is of no use, so no checkpoint is recommended."
    elif run["checkpoint"] and run["checkpoint_step"] == run["best_step"]:
        yield f"It was saved as {run['checkpoint']}."
    elif run["checkpoint"] and run["checkpoint_step"] is not None:
        yield f"That step has no lasting save. The nearest is {run['checkpoint']}, of step {run['checkpoint_step']:,}."
    elif "divergence" in critical and run["best_metric"]:
        yield "The log shows no lasting save from before the divergence."
    for forecast in run["forecasts"]:
        basis = counted(forecast["peers"], "finished run") if forecast["peers"] else "its own curve"
        yield (
            f"{'It' if run['status'] == 'running' else 'If resumed, it'} should reach a {forecast['metric']} of "
            f"{number(forecast['value'])} ({number(forecast['low'])} to {number(forecast['high'])}), going by {basis}."
        )


def batch(run: Record) -> Iterator[str]:
    tokens, sentences, line = run["tokens_per_update"], run["sentences_per_update"], run["usual_line"]
    sizes = [f"{number(size)} {unit}" for size, unit in [(tokens, "target tokens"), (sentences, "sentences")] if size]
    if sizes:
        length = f" ({number(run['tokens_per_sentence'])} tokens a sentence)" if tokens and sentences else ""
        yield f"A step is one update, of about {' in '.join(sizes)}{length}."
    else:
        yield "A step is one update. The log does not show its size."
    if line:
        yield (
            f"For instance, {counted(line['updates'], 'step')} in {number(line['seconds'])} s at "
            f"{number(line['tgt_tok_s'])} target tok/s is {number(line['tokens_per_update'])} tokens a step "
            f"(line {line['line']})."
        )
    if tokens and (micro := run["micro_batch_tokens"]):
        shown_by = registry.wording(run["toolkit"]).get("micro_batch", "The log")
        yield (
            f"{shown_by} shows one micro-batch on one device, about {number(micro)} target tokens, "
            f"so accumulation x devices is {tokens / micro:.0f}."
        )
    yield _nominal(run)
    measured = sentences if run["batch_unit"] == "sentences" else tokens
    if _changed_midway(run):
        yield "The batch changed during the attempt: these are medians, against the settings at its start."
    elif measured and run["nominal_batch"]:
        filled = measured / run["nominal_batch"]
        padded = run["batch_unit"] == "tokens" and filled < _FULL
        reason = ": the setting is a ceiling, and counts padding and the longer side" if padded else ""
        yield f"Measured updates are {filled:.0%} of that{reason}."


def _changed_midway(run: Record) -> bool:
    starts = {(change["attempt"], change["step"]) for change in run["changes"] if change["what"] == "restart"}
    places = {(change["attempt"], change["step"]) for change in run["changes"] if change["what"] == "batch"}
    return any(attempt == run["settings"]["attempt"] for attempt, _ in places - starts)


def _nominal(run: Record) -> str:
    if arithmetic := run["batch_arithmetic"]:
        return f"By the settings: {arithmetic[0].lower()}{arithmetic[1:]}."
    known = {"batch size": run["batch_size"], "accumulation": run["accumulation"], "devices": run["devices"]}
    unknown = ", ".join(name for name, value in known.items() if not value) or "their product"
    return f"An update is batch size x accumulation x devices. The log and config do not give: {unknown}."


def speed(run: Record) -> Iterator[str]:
    rates = {
        "source tok/s": run["src_tok_s"],
        "target tok/s": run["tgt_tok_s"],
        "sentences/s": run["sentences_per_second"],
        "s per update": run["seconds_per_update"],
    }
    if known := [f"{number(rate)} {unit}" for unit, rate in rates.items() if rate]:
        saves = "with the save that comes at every progress line"
        yield f"{', '.join(known)}, {saves if run['saves_at_every_line'] else 'between validations and saves'}."
    else:
        yield "The log has no timed stretch without a start, a validation or a save in it."
    if printed := registry.wording(run["toolkit"]).get("printed_rates"):
        yield f"{printed}. Padding is left out, and all devices are summed."


def epochs(run: Record) -> Iterator[str]:
    for estimate in run["epoch_estimates"]:
        done = "" if estimate["epochs_done"] is None else f", and {number(estimate['epochs_done'])} are done"
        yield f"By {estimate['basis']}, an epoch is about {number(estimate['steps_per_epoch'])} steps{done}."
    if run["epoch_estimates"]:
        return
    options = ["--corpus-sentences N"] if run["sentences_per_update"] or _in_sentences(run) else []
    options += ["--corpus-tokens N (target tokens after subword splitting)"] if run["tokens_per_update"] else []
    if options:
        yield f"The log does not tell how long an epoch is. Give {' or '.join(options)}."
    else:
        yield "The log tells neither how long an epoch is nor how large an update is."


def _in_sentences(run: Record) -> bool:
    return run["batch_unit"] == "sentences" and bool(run["nominal_batch"])


def time(run: Record) -> Iterator[str]:
    if not run["hours"]:
        yield "The log does not tell how long it took."
        return
    labels = (
        _PARTS
        if run["training_hours"] is not None
        else _PARTS | {"other_hours": "updates, validation and saving together"}
    )
    parts = [
        f"{label} {duration(run[key])} ({run[key] / run['hours']:.0%})"
        for key, label in labels.items()
        if run[key] and run[key] >= _LEAST_SHARE_OF_TIME * run["hours"]
    ]
    yield f"{duration(run['hours'])} in all: {', '.join(parts)}."
    if run["repeated_hours"]:
        yield f"Of this, {duration(run['repeated_hours'])} went into steps that a later attempt threw away."
    if run["hours_left"]:
        left = f"{run['end_step'] - run['last_step']:,} steps, or {duration(run['hours_left'])} at the recent pace"
        ending = f" It should end about {run['ends_at']:%Y-%m-%d %H:%M} by the log's clock." if run["ends_at"] else ""
        yield f"Left to step {run['end_step']:,}{'' if run['status'] == 'running' else ' if resumed'}: {left}.{ending}"
    elif run["status"] == "running" and not run["end_step"]:
        yield "The log names no last step, so the time left is unknown."
    if run["hours_to_early_stop"]:
        stalls = counted(run["stalls_left"], "more validation")
        yield f"Early stopping would end it after {stalls} with no gain, in {duration(run['hours_to_early_stop'])}."
