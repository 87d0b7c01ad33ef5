"""A run's story as a page of text."""

from duckdb import DuckDBPyConnection

from losswatch.analysis.records import Record, shipped_records
from losswatch.analysis.story import lineage
from losswatch.display import counted
from losswatch.terminal import answers
from losswatch.terminal.history import history
from losswatch.terminal.output import print_table
from losswatch.terminal.plots import LABEL_WIDTH, SCALE_WIDTH, plot_lines
from losswatch.terminal.prose import SEVERITY_COLOURS, heading, number, page_width, paragraph, place

_PIPED_WIDTH = 111
_FEWEST_COLUMNS = 20


def print_story(run: Record, extract: DuckDBPyConnection) -> None:
    _print_title(run)
    columns = max((page_width() or _PIPED_WIDTH) - LABEL_WIDTH - SCALE_WIDTH, _FEWEST_COLUMNS)
    points = shipped_records(extract, "story/curves", columns=columns)
    if lines := points and plot_lines(points, run, columns):
        print("\n" + "\n".join(lines))
    _print_history(run)

    heading("Best checkpoint")
    for sentence in answers.best(run):
        paragraph(sentence)
    if scores := run["scores"]:
        print_table(list(scores[0]), [list(score.values()) for score in scores], indent="  ")
    latest = f" in attempt {run['settings']['attempt']}" if len(run["attempts"]) > 1 else ""
    sections = {
        f"Batch{latest}": answers.batch,
        f"Speed{latest}": answers.speed,
        "Epochs": answers.epochs,
        "Time": answers.time,
    }
    for title, answer in sections.items():
        heading(title)
        for sentence in answer(run):
            paragraph(sentence)


def _print_title(run: Record) -> None:
    settings = run["settings"]
    step = "before its first step" if run["last_step"] is None else f"at step {run['last_step']:,}"
    planned = f" of {run['planned_steps']:,}" if run["planned_steps"] not in (None, run["last_step"]) else ""
    status = "last seen" if run["status"] == "unknown" else run["status"].replace("_", " ")
    toolkit = " ".join(filter(None, [run["toolkit"], run["version"]]))
    heading(run["name"], first=True)
    paragraph(
        f"{toolkit}, {status} {step}{planned if run['last_step'] else ''}, {counted(len(run['attempts']), 'attempt')}"
    )
    model = [
        settings["architecture"],
        settings["layers"]
        and settings["decoder_layers"]
        and f"{settings['layers']}+{settings['decoder_layers']} layers",
        settings["width"] and f"width {settings['width']}",
        settings["parameters"] and f"{settings['parameters']:,} parameters",
        settings["tgt_vocab_size"] and f"target vocabulary {settings['tgt_vocab_size']:,}",
        settings["optimizer"],
        settings["peak_learning_rate"] and f"peak rate {number(settings['peak_learning_rate'])}",
        settings["on_cpu"] and "on CPU",
    ]
    if any(model):
        paragraph(", ".join(filter(None, model)))
    paragraph(f"{place(run['path'], run['line'])}, run id {run['run_id']}")
    for sentence in lineage(run["relatives"]):
        paragraph(sentence)


def _print_history(run: Record) -> None:
    entries = history(run)
    steps = ["" if entry.step is None else f"{entry.step:,}" for entry in entries]
    step_width, label_width = max(map(len, steps)), max(len(entry.label) for entry in entries)
    indent = step_width + label_width + 6
    heading("History")
    for step, entry in zip(steps, entries, strict=True):
        paragraph(entry.lines[0], f"  {step:>{step_width}}  {entry.label}", indent, SEVERITY_COLOURS.get(entry.label))
        for line in entry.lines[1:]:
            paragraph(line, indent=indent)
