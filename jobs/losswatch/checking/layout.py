"""Finds the slips in a file's layout that leave options unread."""

from collections.abc import Iterator

from losswatch.checking.config import Config, Remark
from losswatch.checking.problems import Edit, Problem
from losswatch.read.config_format import config_formats

# A line is often copied for the other side of the model, and then not changed.
_TWINS = [("src", "tgt"), ("src", "trg"), ("source", "target"), ("features", "labels"), ("enc", "dec")]


def layout_problems(config: Config) -> Iterator[Problem]:
    for remark in config.remarks:
        if remark.kind == "split":
            yield _split(config, remark)
        elif remark.kind in ("repeated", "repeated section"):
            yield _repeated(config, remark)


def _split(config: Config, remark: Remark) -> Problem:
    ignores = config_formats()[config.toolkit].reads_first_document
    marks = "dots" if remark.value == "..." else "dashes"
    effect = "ignores the options after it in silence" if ignores else "refuses the file"
    summary = f"The line of three {marks} (line {remark.line}) ends the YAML document, so {config.title} {effect}."
    edits = (Edit("join", remark.key, line=remark.line),)
    outcome = "critical" if ignores else "refused"
    advice = f"Remove line {remark.line}."
    return Problem("split_document", outcome, remark.key, summary, edits, advice, remark.path, remark.line)


def _repeated(config: Config, remark: Remark) -> Problem:
    """The remark is on the first of the two."""
    key, place = remark.key, (remark.path, remark.line)
    lost = f"{config.title} ignores the one on line {remark.line} in silence"
    if remark.kind == "repeated section":
        summary = f"The section {key} is given twice. {lost}, with all that it holds."
        advice = "Join the two, or give one another name."
        return Problem("repeated_option", "warning", key, summary, (), advice, *place)
    same = remark.value == config.given.get(key)
    # The two sides may share a file on purpose.
    if (not same or config.count(key)) and (twin := _absent_twin(config, key)):
        summary = f"{key} is given twice and {twin} not at all, so {twin} keeps its default. {lost}."
        edits = (Edit("move", key, twin, line=-1),)
        advice = f"Write {twin.rpartition('.')[2]} in place of the second, or else remove the first."
        if _is_second_side(key, twin):
            edits, advice = (Edit("move", key, twin, remark.line),), f"Write {twin} on line {remark.line}."
        return Problem("repeated_option", "warning", key, summary, edits, advice, *place)
    values = "with the same value" if same else f"as {remark.value} and then as {config.given.get(key)}"
    summary = f"{key} is given twice, {values}. {lost}."
    edits = (Edit("remove", key, line=remark.line),)
    advice = f"Remove line {remark.line}" + ("." if same else ", or the later one if this value was meant.")
    return Problem("repeated_option", "info" if same else "warning", key, summary, edits, advice, *place)


def _absent_twin(config: Config, key: str) -> str | None:
    twins = (key.replace(one, other) for pair in _TWINS for one, other in (pair, pair[::-1]) if one in key)
    return next((twin for twin in twins if twin not in config.given and config.catalogue.find(twin)), None)


def _is_second_side(key: str, twin: str) -> bool:
    return any(key.replace(second, first) == twin for first, second in _TWINS)
