"""Finds values that do not fit their option's type or choices."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache

from losswatch.checking.catalogue import Entry, catalogue
from losswatch.checking.config import Config, items_of, setting_keys, trainer
from losswatch.checking.problems import EDITS, Problem, listed, put, remove

_NUMBER = re.compile(r"-?\d+(\.\d+)?(e[-+]?\d+)?")
_WITH_SUFFIX = re.compile(r"(\d{1,9})([kKM])")
_FACTORS = {"k": 1000, "K": 1000, "M": 1000_000}


def value_problems(config: Config) -> Iterator[Problem]:
    if config.fork:
        return
    for key, (effect, usual) in config.trainer.positive.items():
        if "0" in items_of(config.given.get(key)):
            summary = f"{key} is 0, so {config.title} {effect}. It must be 1 or more."
            yield Problem("invalid_value", "fails", key, summary, (put(key, usual),))
    yield from _out_of_range(config)
    if not config.written:
        return
    for key, value in config.given.items():
        if problem := _invalid(config.toolkit, key, value):
            yield problem
    if not config.dumped:
        yield from _shapes(config)


def _out_of_range(config: Config) -> Iterator[Problem]:
    """Numbers that a trainer accepts, and with which it learns nothing."""
    keys = setting_keys(config.toolkit)
    for key in keys.get("learning_rate", ()):
        if config.number(key) <= 0:
            summary = f"{key} is {config.get(key)}, so nothing is learnt."
            yield Problem("invalid_value", "critical", key, summary, (), "Set it above 0.")
    for key in (*keys.get("dropout", ()), *keys.get("label_smoothing", ())):
        if config.number(key) >= 1:
            entry = config.catalogue.find(key)
            edit = put(key, [0.1] if entry and entry.type.endswith("[]") else 0.1)
            summary = f"{key} is {config.get(key)}. It is a share, and from 1 up nothing is learnt."
            yield Problem("invalid_value", "critical", key, summary, (edit,))


@lru_cache(maxsize=65536)
def _invalid(toolkit: str, key: str, value: str | None) -> Problem | None:
    entry = catalogue(toolkit).find(key)
    # A variable is filled in before the trainer reads it, and a secret is not known.
    if not entry or entry.type == "mapping" or value is None or "$" in value or "***" in value:
        return None
    items, kind = items_of(value), entry.type.removesuffix("[]")
    choices = (entry.choices or trainer(toolkit).choices.get(key, "")).split()
    words = re.split(r"[ ,]+", value)
    if entry.type.endswith("[]") and len(items) == 1 < len(words) and (choices or kind in ("int", "float")):
        return as_list(key, words)
    if choices:
        wrong = [item for item in items if item not in choices]
        return _no_choice(entry, key, items, wrong[0], choices) if wrong else None
    wrong = [item for item in items if kind in ("int", "float") and not _NUMBER.fullmatch(item)]
    if wrong:
        suffixed = _WITH_SUFFIX.fullmatch(value)
        number = int(suffixed[1]) * _FACTORS[suffixed[2]] if suffixed else None
        edits = (put(key, [number] if entry.type.endswith("[]") else number),) if number else ()
        summary = f'{key} is "{value[:40]}", which is no number. The trainer refuses it.'
        return Problem("invalid_value", "refused", key, summary, edits, f"{EDITS}." if edits else "Write it in digits.")
    return None


def as_list(key: str, words: list[str]) -> Problem:
    summary = f"{key} is written as on a command line. YAML reads that as one value, which the trainer refuses."
    return Problem("invalid_value", "refused", key, summary, (put(key, words),))


def _no_choice(entry: Entry, key: str, items: tuple[str, ...], wrong: str, choices: list[str]) -> Problem:
    by_lower = {choice.lower(): choice for choice in choices}
    near = [by_lower[choice] for choice in get_close_matches(wrong[:100].lower(), by_lower, 1)]
    # The parser checks the choices that it declares. The others are looked up only when they are needed.
    outcome = "refused" if entry.choices else "fails"
    summary = f'{key} has the value "{wrong[:40]}", which the trainer refuses.'
    allowed = f"It can be {listed(choices, 'or')}."
    mended = [near[0] if item == wrong else item for item in items] if near else []
    if not mended:
        return Problem("invalid_value", outcome, key, summary, (), allowed)
    edit = put(key, mended if entry.type.endswith("[]") or len(mended) > 1 else mended[0])
    return Problem("invalid_value", outcome, key, summary, (edit,), f"{EDITS}. {allowed}")


def _shapes(config: Config) -> Iterator[Problem]:
    """Values that `config` stores as they were meant, and that the trainer's own parser refuses."""
    refused, short_lists = config.trainer.refused_shapes, config.remarked("list")
    exponents, blanks = config.remarked("exponent"), config.remarked("blank")
    for key, value in config.given.items():
        entry = config.catalogue.entries.get(key)
        if not entry or entry.type == "mapping" or not entry.exists_in(config.release):
            continue
        items = items_of(value)
        takes_list, takes_one = entry.type.endswith("[]"), entry.type in ("int", "float", "bool", "str")
        if key in blanks and entry.choices and entry.default and takes_one:
            advice = f"Set it to {listed(entry.choices.split(), 'or')}."
            refuses = "blank choice" in refused
            summary = f"{key} has no value, so {config.title} {'refuses it' if refuses else f'uses {entry.default}'}."
            yield Problem("invalid_value", "refused" if refuses else "warning", key, summary, (), advice)
            continue
        if key in blanks and "blank" in refused:
            fault, edits = "has no value", (remove(key),)
        elif "list" in refused and takes_one and items and (len(items) > 1 or key in short_lists):
            fault, edits = "is a list, where one value is needed", (put(key, items[0]),)
        elif "scalar" in refused and takes_list and len(items) == 1 and key not in short_lists:
            fault, edits = "is one value, where a list is needed", (put(key, list(items)),)
        elif f"exponent for {entry.type}" in refused and key in exponents and value and _NUMBER.fullmatch(value):
            fault = "is written with an exponent, in a form that YAML reads as text"
            edits = (put(key, value),)
        elif "fraction" in refused and entry.type == "int" and value and _NUMBER.fullmatch(value) and "." in value:
            fault, edits = "is no whole number", (put(key, f"{max(float(value), 1):.0f}"),)
        else:
            continue
        yield Problem("invalid_value", "refused", key, f"{key} {fault}. {config.title} refuses it.", edits)
